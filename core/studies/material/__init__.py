"""What is to be judged, before it is stored: outputs, their sources, and the design of comparisons."""
