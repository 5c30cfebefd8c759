"""The web console, which shows what the robot sees and believes, and lets you talk to it."""
