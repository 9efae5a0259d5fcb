"""Yen owed to the house: tariffs, tax and the drawer. Pure, and blind to points and chips."""
