"""The only package that uses the network for users' papers. Each service has a module."""
