"""The whole business of a mahjong parlor, with no Qt and no ReportLab."""
