"""The package in one process with grpcio, protobuf and a client's generated modules.

It needs protoc on PATH.
"""

import json
import os
import subprocess

from common import DECKS, SHARE, GameTest, python, run

# It mixes the messages of several modules, which must agree on their types.
CLIENT = f"""
import sys
import grpc
from google.protobuf.json_format import ParseDict
from lanesim.v1 import battle_pb2, batch_pb2, run_service_pb2

def call(method, request, response_type):
    with grpc.insecure_channel(sys.argv[1], [("grpc.enable_http_proxy", 0)]) as channel:
        send = channel.unary_unary("/lanesim.v1." + method)
        return response_type.FromString(send(request.SerializeToString(), timeout=60))

game = lanesim.Game()
decks = [ParseDict(deck, battle_pb2.Deck()) for deck in game.compile({DECKS})]
request = batch_pb2.BatchSimulateRequest(decks=decks, matchups=[dict(deck_b=1, count=200)])
(result,) = call("BattleService/BatchSimulate", request, batch_pb2.BatchSimulateResponse).results
battles = game.simulate({DECKS}, [(0, 1)], count=200)
print([battle.outcome for battle in result.battles] == battles.outcome.tolist())

step = game.start_run(7)
while step.choices[0]["move"] != "MOVE_FIGHT_GHOST":
    moves = {{choice["move"]: choice for choice in step.choices}}
    step = game.apply_choice(step.state, moves.get("MOVE_LEAVE", step.choices[0]))
asked = dict(state=step.state, choice=step.choices[0], ghosts=[step.state["view"]["deck"]])
asked["ghosts"][0] = dict(asked["ghosts"][0], day=1)
request = ParseDict(asked, run_service_pb2.ApplyChoiceRequest())
request.ghosts[0].MergeFrom(battle_pb2.Deck())
served = call("RunService/ApplyChoice", request, run_service_pb2.ApplyChoiceResponse)
print(served == ParseDict(vars(game.apply_choice(**asked)), type(served)()))
"""

WIDE_FIELDS = """
from lanesim import _library
from lanesim.v1 import catalog_pb2, odds_pb2, replay_pb2, run_service_pb2

waiting = [
    message.DESCRIPTOR
    for message in (
        catalog_pb2.Catalog,
        odds_pb2.OddsResponse,
        replay_pb2.Replay,
        run_service_pb2.ApplyChoiceResponse,
    )
]
fields = set()
while waiting:
    new = set(waiting.pop().fields) - fields
    fields |= new
    waiting += [field.message_type for field in new if field.message_type]
wide = {each.name for each in fields if each.cpp_type in (each.CPPTYPE_INT64, each.CPPTYPE_UINT64)}
texts = {each.name for each in fields if each.cpp_type in (each.CPPTYPE_STRING, each.CPPTYPE_ENUM)}
print(sorted(wide ^ _library.WIDE_FIELDS), sorted(wide & texts))
doubles = {each.name for each in fields if each.cpp_type == each.CPPTYPE_DOUBLE}
others = {each.name for each in fields if each.cpp_type != each.CPPTYPE_DOUBLE}
print(sorted(doubles ^ _library.DOUBLE_FIELDS), sorted(doubles & others))
"""


class GrpcTest(GameTest):
    def setUp(self):
        folder = self.new_folder()
        protos = SHARE / "proto"
        run("protoc", f"-I{protos}", f"--python_out={folder}", *protos.glob("lanesim/v1/*.proto"))
        path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
        self.env = {**os.environ, "PYTHONPATH": path}

    def start_server(self) -> str:
        """Returns the address of a server on a free port of loopback."""
        free = "127.0.0.1:0"
        server = subprocess.Popen(
            [os.environ["LANESIM"], "serve", "--listen", free, "--metrics-listen", free],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        events = map(json.loads, server.stdout)
        return next(event for event in events if event["event"] == "serving")["grpc"]

    def test_the_server_and_the_library_agree_in_any_order_of_imports(self):
        address = self.start_server()
        for imports in (
            "import lanesim; lanesim.Game().start_run(1)",
            "import grpc, google.protobuf.struct_pb2, lanesim",
            "import lanesim.v1.battle_pb2; lanesim.Game().start_run(1)",
        ):
            with self.subTest(imports):
                self.assertEqual(python(imports + CLIENT, address, env=self.env), "True\nTrue\n")

    def test_the_package_knows_every_field_of_64_bits(self):
        self.assertEqual(python(WIDE_FIELDS, env=self.env), "[] []\n[] []\n")
