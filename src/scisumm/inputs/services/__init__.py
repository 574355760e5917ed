"""The only package that uses the network for users' papers. One module a service."""
