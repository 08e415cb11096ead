"""A client that knows only the documented bytes, against `skua birds serve`."""

import json
import math
import signal
import socket
import struct

from common import DEMO, ProgramTest, level_text, rows

PLAYING, WON, LOST, TERMINATED = 5, 6, 7, 13
PIG = "<Pig type='BasicSmall' x='-1.3' y='-3.28'/><Block type='RectFat' material='ice' x='5' y='-3.27'/>"


class Client:
    def __init__(self, port, dialect="phyq"):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.stream = self.socket.makefile("rb")
        self.dialect = dialect

    def close(self):
        self.stream.close()
        self.socket.close()

    def read(self, layout):
        values = struct.unpack("!" + layout, self.stream.read(struct.calcsize("!" + layout)))
        return values[0] if len(values) == 1 else values

    def ask(self, message, reply, layout="", *arguments):
        self.socket.sendall(struct.pack("!B" + layout, message, *arguments))
        return self.read(reply)

    def state(self, length):
        return json.loads(self.stream.read(length)[:-5])[0]["features"]

    def look(self, message=62):
        return self.state(self.ask(message, "i"))

    def release(self, degrees):
        sling = next(each for each in self.look() if each["properties"]["label"] == "Slingshot")
        xs, ys = zip(*sling["geometry"]["coordinates"][0])
        width = max(xs) - min(xs)
        x, y = int(min(xs) + 0.45 * width), int(min(ys) + 0.35 * width)
        dx, dy = round(-400 * math.cos(math.radians(degrees))), round(400 * math.sin(math.radians(degrees)))
        return [x, y, dx, dy, 0, 0] if self.dialect == "aibirds" else [x + dx, y + dy, 0, 0]

    def ask_ints(self, message, reply, numbers):
        return self.ask(message, reply, "i" * len(numbers), *numbers)


def labels(features):
    return [each["properties"]["label"] for each in features]


class ProtocolTest(ProgramTest):
    def serve(self, *arguments):
        if not any(str(each).endswith(("demo", "levels")) for each in arguments):
            (self.folder / "pig.xml").write_text(level_text(["Red", "Blue"], PIG))
            arguments = (self.folder / "pig.xml", *arguments)
        self.server = self.start("birds", "serve", *arguments, "--port", 0, "--json")
        announced = json.loads(self.server.stdout.readline())
        self.assertEqual(announced["host"], "127.0.0.1")
        self.observer_port = announced["observer_port"]
        return announced["port"]

    def client(self, port, dialect="phyq"):
        client = Client(port, dialect)
        self.addCleanup(client.close)
        return client

    def test_the_usual_conversation_in_each_dialect(self):
        for dialect in ("phyq", "hydra", "aibirds"):
            with self.subTest(dialect):
                client = self.client(self.serve("--dialect", dialect), dialect)
                self.assertEqual(client.ask(1, "BBB", "iB", 7, 1), (0, 0, 0))
                self.assertEqual(client.ask(2, "B", "i", 50), 1)
                if client.ask(12, "B") == 9:
                    self.assertEqual(client.ask(68, "iiiiBBB")[2], 1)
                self.assertEqual(client.ask(53, "i"), 1)
                self.assertEqual((client.ask(12, "B"), client.ask(14, "i"), client.ask(15, "i"), client.ask(34, "B")), (PLAYING, 1, 1, 1))
                self.assertEqual(labels(client.look()), ["Ground", "Slingshot", "pig_basic_small_1", "bird_red_1", "bird_blue_1", "ice_rect_fat_1"])
                self.assertEqual(client.look()[0]["properties"]["yindex"], 394 if dialect == "aibirds" else 357)
                self.assertEqual(client.ask_ints(31, "B", client.release(0)), 1)
                self.assertEqual(client.ask(12, "B"), WON)
                score = client.ask(65, "i")
                self.assertGreaterEqual(score, 15000)
                self.assertEqual(client.ask(23, "ii"), (1, score))

                self.assertEqual(client.ask(52, "B"), 1)
                for _ in range(2):
                    self.assertEqual(client.ask_ints(41, "B", client.release(50)), 1)
                while client.ask(12, "B") == PLAYING:
                    pass
                self.assertEqual(client.ask(12, "B"), LOST)
                self.assertEqual(client.ask_ints(31, "B", client.release(0)), 0)
                self.assertEqual(client.ask(51, "B", "i", 2), 0)
                client.ask(53, "i")
                self.assertEqual(client.ask(12, "B"), TERMINATED)

    def test_recorded_shots(self):
        for dialect, option in (("phyq", []), ("hydra", [0]), ("hydra", [1])):
            client = self.client(self.serve("--dialect", dialect), dialect)
            client.ask(51, "B", "i", 1)
            frames = [client.state(client.read("i")) for _ in range(client.ask_ints(38, "i", client.release(0) + [5] + option))]
            self.assertIn("Trajectory", labels(frames[-1]))
            self.assertEqual("pig_basic_small_1" in labels(frames[-1]), option == [1])
            self.assertEqual(client.ask_ints(70, "i", [20000, 1]), 1)
            self.assertNotIn("pig_basic_small_1", labels(client.state(client.read("i"))))

    def test_polar_shots_and_sequences(self):
        client = self.client(self.serve())
        client.ask(51, "B", "i", 1)
        self.assertEqual(client.ask(33, "BB", "BBiiiiBiiii", 2, 31, *client.release(50), 32, 0, 100, 0, 0), (1, 1))
        self.assertEqual(client.ask(12, "B"), WON)

    def test_screenshots_show_the_pig(self):
        client = self.client(self.serve())
        client.ask(51, "B", "i", 1)
        client.state(client.ask(61, "i"))
        self.assertEqual(client.read("ii"), (640, 480))
        red, green, blue = client.stream.read(640 * 480 * 3)[3 * (353 * 640 + 292):][:3]
        self.assertGreater(green, max(red, blue) + 50)

    def test_normal_mode_gives_colours_and_noise(self):
        client = self.client(self.serve("--mode", "normal"))
        client.ask(51, "B", "i", 1)
        features = client.look()
        self.assertEqual(set(labels(features)), {"Ground", "Slingshot", "Object"})
        self.assertNotIn("currentLife", features[2]["properties"])
        self.assertAlmostEqual(sum(each["percent"] for each in features[2]["properties"]["colormap"]), 1, 4)
        self.assertTrue(any(client.look() != features for _ in range(10)))

    def test_novelty_reports_are_taken(self):
        client = self.client(self.serve("--dialect", "hydra"))
        self.assertEqual(client.ask(66, "B", "ffiiii2s", 0.5, 0.5, 1, -12, 0, 2, b"hm"), 1)
        self.assertEqual(client.ask(67, "B", "i2s", 2, b"hm"), 1)
        self.assertEqual(client.ask(69, "i"), -1)
        self.assertEqual(client.ask(72, "i2s", "i", 1), (2, b"{}"))

    def test_a_bad_message_ends_only_its_connection(self):
        port = self.serve()
        good = self.client(port)
        for message in (b"\x1f\x00\x00", b"\x43\x7f\xff\xff\xff", b"\x43\xff\xff\xff\xff", b"\x21\x11", b"\xee"):
            bad = self.client(port)
            bad.socket.sendall(message)
            bad.socket.shutdown(socket.SHUT_WR)
            self.assertEqual(bad.stream.read(), b"")
        self.assertEqual(good.ask(15, "i"), 1)
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(30), 130)
        log = self.server.stderr.read()
        for reason in ("cut off", "claims 2147483647 bytes", "claims -1 bytes", "17 shots", "request 238: there is no such request"):
            self.assertIn(reason, log)

    def test_idle_connections_lock_nobody_out(self):
        port = self.serve()
        early = self.client(port)
        self.assertEqual(early.ask(15, "i"), 1)
        for _ in range(70):
            self.client(port)
        self.assertEqual((self.client(port).ask(15, "i"), early.ask(15, "i")), (1, 1))
        for _ in range(70):
            self.assertEqual(self.client(port).ask(15, "i"), 1)

    def test_the_conversation_of_aibirds(self):
        player = self.client(self.serve("--dialect", "aibirds"), "aibirds")
        observer = self.client(self.observer_port)
        for each in (player, observer):
            self.assertEqual(each.ask(1, "BBB", "iB", 2888, 1), (0, 0, 0))
        self.assertEqual(player.ask(2, "B", "i", 100), 1)
        player.ask(51, "B", "i", 1234)
        self.assertIn("pig_basic_small_1", labels(observer.look()))
        self.assertEqual(player.ask_ints(32, "B", [191, 344, 90, 0, 1, 0]), 1)
        self.assertNotIn("pig_basic_small_1", labels(player.state(player.ask(61, "i"))))
        self.assertEqual(player.read("ii"), (840, 480))
        player.stream.read(840 * 480 * 3)
        self.assertEqual(player.ask(12, "B"), WON)
        self.assertNotIn("pig_basic_small_1", labels(observer.look()))

    def test_phyq_may_say_that_it_is_ready_while_it_plays(self):
        client = self.client(self.serve())
        self.assertEqual((client.ask(12, "B"), client.ask(51, "B", "i", 1)), (9, 1))
        self.assertEqual(client.ask(68, "iiiiBBB")[2:], (1, 1, 0, 1, 0))
        self.assertEqual((client.ask(12, "B"), client.ask(51, "B", "i", 1), client.ask(12, "B")), (1, 1, PLAYING))

    def test_an_evaluation_goes_through_its_sets_and_trials(self):
        test = self.folder / "novelty_level_3" / "pig.xml"
        test.parent.mkdir()
        test.write_text(level_text(["Red"], PIG))
        client = self.client(self.serve("--trials", 2, "--attempts", 2, "--test", test, "--checkpoint", 2, "--informed"))
        seen = []
        while (state := client.ask(12, "B")) != TERMINATED:
            if state == PLAYING:
                seen.append(f"novel {client.ask(69, 'i')}")
                client.ask_ints(31, "B", client.release(0))
            elif state >= 8:
                self.assertEqual(client.ask(53, "i"), 0)
                seen.append((state, *client.ask(68, "iiiiBBB")[4:]))
            else:
                self.assertEqual((client.ask(51, "B", "i", 2), client.ask(53, "i")), (0, 1))
        tests = [(8, 1, 1, 1), "novel 1", "novel 1"]
        trial = ["novel 0", *tests, (10, 0, 1, 1), "novel 0", *tests]
        self.assertEqual(seen, [(9, 0, 1, 1), *trial, (11, 0, 1, 1), *trial])

    def test_the_question_about_novelty_must_be_answered(self):
        client = self.client(self.serve("--trials", 1, "--ask-every", 1))
        client.ask(68, "iiiiBBB")
        client.ask(53, "i")
        self.assertEqual((client.ask(12, "B"), client.ask(34, "B"), client.ask_ints(31, "B", client.release(0))), (12, 0, 0))
        client.ask(66, "B", "ffiii", 0, 1, 0, 0, 0)
        self.assertEqual((client.ask(12, "B"), client.ask_ints(31, "B", client.release(0)), client.ask(12, "B")), (PLAYING, 1, 12))
        client.ask(66, "B", "ffiii", 0, 1, 0, 0, 0)
        self.assertEqual(client.ask(12, "B"), TERMINATED)

    def test_games_by_hand_are_recorded(self):
        client = self.client(self.serve("-o", self.folder / "out", "--name", "mine"))
        for degrees in (50, 0):
            client.ask(51, "B", "i", 1)
            client.ask_ints(31, "B", client.release(degrees))
        self.server.send_signal(signal.SIGINT)
        self.server.wait(30)
        found = rows(self.folder / "out")
        self.assertEqual([(row["agent"], row["seed"], row["won"], round(row["shots"][0]["angle"])) for row in found], [("mine", 0, False, 50), ("mine", 1, True, 0)])
        self.assertTrue((self.folder / "out" / found[1]["replay"]).exists())
        self.assertIn("2 runs", (self.folder / "out" / "report.html").read_text())

    def test_connect_wins_about_as_often_as_play(self):
        levels = self.levels(12)
        self.skua("batch", "birds", levels, "--agent", "hydra", "--observe", "pixels", "--replays", "none", "-o", self.folder / "out")
        wins = sum(row["won"] for row in rows(self.folder / "out"))
        self.assertGreaterEqual(wins, 5)
        for dialect, mode in (("phyq", "dev"), ("hydra", "dev"), ("aibirds", "normal")):
            port = self.serve(levels, "--dialect", dialect, "--mode", mode)
            result = json.loads(self.skua("birds", "connect", "--port", port, "--dialect", dialect, "--agent", "hydra", "--json").stdout)
            self.assertEqual(result["played"], 12)
            self.assertGreaterEqual(result["won"], wins - 2)

    def test_a_port_that_is_taken_or_closed_is_a_clear_error(self):
        port = self.serve()
        self.assertIn("cannot listen", self.skua("birds", "serve", DEMO, "--port", port, status=2).stderr)
        self.server.kill()
        self.server.wait()
        self.assertIn("cannot connect", self.skua("birds", "connect", "--port", port, status=2).stderr)
