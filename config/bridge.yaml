# What passes between Gazebo and ROS, in ros_gz_bridge's format. gazebo_relay reads it too.
# ROS names are relative, so they follow the namespace.

# The camera. Of the rest, the dialogue nodes get only the clock.
- {gz_topic_name: /camera/image, ros_topic_name: image, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.Image, ros_type_name: sensor_msgs/msg/Image}
- {gz_topic_name: /camera/depth_image, ros_topic_name: depth, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.Image, ros_type_name: sensor_msgs/msg/Image}
- {gz_topic_name: /camera/camera_info, ros_topic_name: camera_info, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.CameraInfo, ros_type_name: sensor_msgs/msg/CameraInfo}
- {gz_topic_name: /clock, ros_topic_name: clock, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.Clock, ros_type_name: rosgraph_msgs/msg/Clock}

# A spectator's view, which is rendered only while someone watches.
- {gz_topic_name: /overview, ros_topic_name: simulation/overview, direction: GZ_TO_ROS, lazy: true,
   gz_type_name: gz.msgs.Image, ros_type_name: sensor_msgs/msg/Image}

# Ground truth, for the detector, the skills and the scoring.
- {gz_topic_name: /segmentation/labels_map, ros_topic_name: simulation/labels, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.Image, ros_type_name: sensor_msgs/msg/Image}
- {gz_topic_name: /poses, ros_topic_name: simulation/poses, direction: GZ_TO_ROS, publisher_queue: 200,
   gz_type_name: gz.msgs.Odometry, ros_type_name: nav_msgs/msg/Odometry}

# The robot's joints and gripper.
- {gz_topic_name: /robot/joint_states, ros_topic_name: gantry/joint_states, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.Model, ros_type_name: sensor_msgs/msg/JointState}
- {gz_topic_name: /robot/grip_state, ros_topic_name: gantry/grip_state, direction: GZ_TO_ROS,
   gz_type_name: gz.msgs.StringMsg, ros_type_name: std_msgs/msg/String}
- {gz_topic_name: /robot/rail, ros_topic_name: gantry/rail, direction: ROS_TO_GZ,
   gz_type_name: gz.msgs.Double, ros_type_name: std_msgs/msg/Float64}
- {gz_topic_name: /robot/lift, ros_topic_name: gantry/lift, direction: ROS_TO_GZ,
   gz_type_name: gz.msgs.Double, ros_type_name: std_msgs/msg/Float64}
- {gz_topic_name: /robot/arm, ros_topic_name: gantry/arm, direction: ROS_TO_GZ,
   gz_type_name: gz.msgs.Double, ros_type_name: std_msgs/msg/Float64}
- {gz_topic_name: /robot/hook, ros_topic_name: gantry/hook, direction: ROS_TO_GZ,
   gz_type_name: gz.msgs.Double, ros_type_name: std_msgs/msg/Float64}
- {gz_topic_name: /robot/grip, ros_topic_name: gantry/grip, direction: ROS_TO_GZ,
   gz_type_name: gz.msgs.StringMsg, ros_type_name: std_msgs/msg/String}
- {gz_topic_name: /robot/release, ros_topic_name: gantry/release, direction: ROS_TO_GZ,
   gz_type_name: gz.msgs.Empty, ros_type_name: std_msgs/msg/Empty}
