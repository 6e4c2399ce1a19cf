"""The sample corpus: twelve recipes and the simulator that films them."""
