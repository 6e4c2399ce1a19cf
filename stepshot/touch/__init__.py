"""Key frames for fixed cameras: the moments at which the cook takes something or puts it down."""
