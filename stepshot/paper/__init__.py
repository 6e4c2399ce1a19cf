"""The method of Nishimura et al. 2019, as this project reconstructs it from their slides."""
