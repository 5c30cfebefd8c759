#!/usr/bin/env python3
"""A `perform` server to copy. It logs each step, and pretends to take a second over it."""

import time
from contextlib import suppress

import rclpy
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import ExternalShutdownException, MultiThreadedExecutor
from rclpy.node import Node

from refdialog_interfaces.action import Perform


class Robot(Node):
    def __init__(self):
        super().__init__("robot")
        ActionServer(
            self,
            Perform,
            "perform",
            self.perform,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
            callback_group=ReentrantCallbackGroup(),  # so that a cancellation gets in meanwhile
        )

    def perform(self, goal):
        step, point = goal.request, goal.request.pose.pose.position
        where = f"({point.x:.2f}, {point.y:.2f}, {point.z:.2f})"
        self.get_logger().info(f"{step.verb} {step.target} {step.place} at {where}")
        # Start your own skill for step.verb here, and loop until it has ended.
        for _ in range(20):
            if goal.is_cancel_requested:
                # Halt your skill here.
                goal.canceled()
                return Perform.Result(success=False, message="it was cancelled")
            time.sleep(0.05)
        # If it has failed: goal.abort(), and a result with success=False and a message.
        # For a putdown that finds nothing in the gripper, add gripper_empty=True.
        goal.succeed()
        return Perform.Result(success=True)


if __name__ == "__main__":
    rclpy.init()
    with suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(Robot(), MultiThreadedExecutor(num_threads=2))
