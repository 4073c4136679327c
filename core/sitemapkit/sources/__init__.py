"""A built folder and the parts of a merge, each as a `Site`."""
