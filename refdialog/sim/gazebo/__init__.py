"""The kitchen in Gazebo: its world, its robot, and that robot's skills. None of it needs ROS."""
