"""The host picks the table's bot, which may be someone else's."""

from evening import MASTER
from live import Server
from tischrunde import Bot, load_scenario
from tischrunde.bots import BOTS
from tischrunde.server.ctf.table import Table


class Clumsy(Bot):
    def answer(self, view, decision):
        return 1 / 0


def test_a_failing_or_missing_bot_pauses_the_table_until_the_host_picks_another(tmp_path, monkeypatch, caplog):
    def until_trouble(seat):
        while not seat.next("table")["trouble"]:
            pass

    monkeypatch.setitem(BOTS, "clumsy", Clumsy)
    with Server(tmp_path).running() as server, server.client() as host:
        record = Table.open(server.hall.store, load_scenario("duel"), [], 1).record
        page = f"/tables/{record.id}"
        assert host.post(f"{page}/settings", data={"bot": "nobody"}).status_code == 400
        assert "selected>clumsy<" in host.post(f"{page}/settings", data={"bot": "clumsy"}).text
        with server.sit(record.seats[MASTER]) as master:
            assert master.ask("configure", settings={"clock": 30})["type"] == "accepted"
            host.post(f"{page}/start")
            until_trouble(master)
            assert "The bot “clumsy” has failed: ZeroDivisionError" in caplog.text

            monkeypatch.undo()
            assert master.ask("try-again")["type"] == "accepted"
            until_trouble(master)
            assert "“clumsy” is unknown" in caplog.text

            host.post(f"{page}/settings", data={"bot": "rusher"})
            master.ask("try-again")
            while not master.next("update")["view"]["result"]:
                pass
