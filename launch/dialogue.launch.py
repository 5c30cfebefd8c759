"""The four dialogue nodes, for a robot that brings its own camera, speech and skills."""

from launch import LaunchDescription
from refdialog.ros.launching import description


def generate_launch_description() -> LaunchDescription:
    return description("dialogue")
