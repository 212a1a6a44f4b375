"""From a reviewed corpus to the models in use."""
