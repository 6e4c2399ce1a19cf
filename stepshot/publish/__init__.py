"""Pages and exports of illustrated recipes."""
