"""The ROS 2 nodes and message conversions. Nothing else imports rclpy."""
