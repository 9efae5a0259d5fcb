"""The till: tabs, payments, receipts and the drawer."""
