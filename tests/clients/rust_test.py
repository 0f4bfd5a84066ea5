"""examples/rust, against real servers."""

import os
import unittest

from tests.clients import cases
from tests.e2e import harness


class RustTest(cases.ClientCases, unittest.TestCase):
    command = [os.environ["CLIENT"]]
    deck_format = "binpb"
    caller = "game-backend"

    def test_reads_the_field_and_the_value_from_the_standard_details(self):
        server = harness.Server(self)
        with self.assertRaises(cases.ClientFailed) as caught:
            self.client(server.address).match(
                cases.catalog_of(server), [cases.RETIRED, cases.GHOST]
            )
        self.assertIn(
            'REASON_UNKNOWN_ID (field "deck_a.front[0].unit", value "retired")',
            str(caught.exception),
        )
