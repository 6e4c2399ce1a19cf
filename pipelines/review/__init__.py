"""The local web page in which people correct the pictures and label frames."""
