"""The four dialogue nodes, and a robot in a Gazebo kitchen."""

from launch import LaunchDescription
from refdialog.ros.launching import description


def generate_launch_description() -> LaunchDescription:
    return description("kitchen")
