from glob import glob

from setuptools import find_packages, setup

NODES = ["color_perception", "listener", "belief_tracker", "speaker", "composed", "builtin_kitchen"]
SIMULATION = ["gazebo_relay", "gazebo_robot", "gazebo_server", "scenario_partner"]

setup(
    name="refdialog",
    version="0.1.0",
    description="Lets a robot and a person agree on which thing.",
    license="Apache-2.0",
    python_requires=">=3.10",
    packages=find_packages(include=["refdialog", "refdialog.*"]),
    package_data={
        "refdialog": ["py.typed"],
        "refdialog.console": ["static/*"],
        "refdialog.ros": ["*.xml"],
        "refdialog.weights": ["*.npz", "*.json", "*.csv", "*.md"],
        "refdialog.semantics": ["*.yaml"],
        "refdialog.lab.benchmark": ["*.yaml"],
        "refdialog.lab.corpora": ["*.yaml"],
        "refdialog.lab.generate": ["rules/*.yaml"],
        "refdialog.lab.speed": ["*.memo"],
    },
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/refdialog"]),
        ("share/refdialog", ["package.xml"]),
        ("share/refdialog/launch", glob("launch/*.launch.py")),
        ("share/refdialog/config", glob("config/*.yaml") + glob("config/*.rviz")),
        ("share/refdialog/config/scenarios", glob("config/scenarios/*.yaml")),
    ],
    # rclpy is left to the ROS distribution, so that pip never replaces a robot's own.
    install_requires=["numpy>=1.26", "opencv-python-headless>=4.6", "pyyaml", "torch>=2.2", "tqdm"],
    extras_require={
        "bench": ['memo-lang; python_version >= "3.12"', "open3d", "scipy"],
        "console": ["starlette", "uvicorn"],
        "detector": ["pillow", "transformers"],
        "record": ["pillow"],
        "speech": ["ctranslate2", "piper-tts", "scipy", "transformers"],
        "train": ["transformers"],
        "eval": ["matplotlib", "scipy"],
        "test": ["hypothesis", "playwright", "pytest", "scipy", "transformers"],
    },
    entry_points={
        "console_scripts": [
            "refdialog = refdialog.cli.main:main",
            *(f"{node} = refdialog.ros.main:{node}" for node in NODES),
            *(f"{name} = refdialog.ros.sim_main:{name}" for name in SIMULATION),
        ]
    },
)
