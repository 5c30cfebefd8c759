from pathlib import Path
from typing import ClassVar

from rcl_interfaces.srv import GetParameters
from suite import Suite, under_launch


class TestWholeGraph(Suite):
    arguments: ClassVar = {
        "scenario": "wrong_pick",
        "params_file": str(Path(__file__).with_name("params.yaml")),
    }

    def test_the_scenario_is_played_to_its_end(self):
        self.wait_for(lambda: "scenario_partner" in self.exit_codes())
        assert self.exit_codes() == {"scenario_partner": 0}
        assert self.partner.truth().object("sugar").place == "gripper"

    def test_arguments_override_the_params_file_and_leave_the_rest(self):
        client = self.partner.create_client(GetParameters, "belief_tracker/get_parameters")
        responses = []
        request = GetParameters.Request(names=["max_error", "ready_timeout"])

        def ask():
            client.call_async(request).add_done_callback(lambda f: responses.append(f.result()))

        self.repeat(ask, until=lambda: responses and len(responses[-1].values) == 2)
        assert [value.double_value for value in responses[-1].values] == [0.03, 20.0]


generate_test_description, TestExitCodes = under_launch(TestWholeGraph)
