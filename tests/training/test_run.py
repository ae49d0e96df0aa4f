import numpy as np
import pytest

from engine.ai.boards import board_of
from engine.ai.features import encode
from engine.ai.network import MARGIN, OUTPUTS, Network, shipped_network
from engine.rules import Rules
from tests.engine.ai.samples import rolled_games
from training import run
from training.__main__ import main
from training.learner import MARGIN_WEIGHT, Learner, loss_gradient
from training.selfplay import Examples, play_games


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_a_resumed_run_ends_as_an_unbroken_one(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(run, "GAMES_BY_RULES", dict.fromkeys(Rules, 2))
    monkeypatch.setattr("training.__main__.ROUNDS_PER_CHECKPOINT", 2)
    games = ["--games", str(3 * run.GAMES_PER_ROUND)]
    main([*games, "--folder", str(tmp_path / "unbroken"), "--threads", "1"])

    play_round = run.Run.play_round

    def interrupted(self, *arguments, **keywords):
        if self.rounds_played == 2:
            raise KeyboardInterrupt
        return play_round(self, *arguments, **keywords)

    with monkeypatch.context() as patch:
        patch.setattr(run.Run, "play_round", interrupted)
        with pytest.raises(KeyboardInterrupt):
            main([*games, "--folder", str(tmp_path / "resumed")])
    capsys.readouterr()
    main([*games, "--folder", str(tmp_path / "resumed")])
    assert capsys.readouterr().out.count("games") == 1

    with (
        np.load(tmp_path / "unbroken/weights.npz") as first,
        np.load(tmp_path / "resumed/weights.npz") as second,
    ):
        for name, weights in shipped_network()._asdict().items():
            assert first[name].shape == weights.shape
            assert (first[name] == second[name]).all()


def test_a_checkpoint_of_another_seed_is_refused(tmp_path, capsys):
    run.Run.start(7).save(tmp_path / "run.npz")
    with pytest.raises(SystemExit):
        main(["--games", "100", "--folder", str(tmp_path)])
    assert "seed 7" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_the_last_target_of_a_game_is_its_result(monkeypatch):
    monkeypatch.setattr("training.selfplay.NOISY_GAME_SHARE", 0)
    network, random = shipped_network(), np.random.default_rng(1)
    boards, targets = play_games(network, Rules.CLASSIC, games=1, td_lambda=0.5, random=random)
    assert len(boards) > 10
    assert targets[:, :MARGIN].sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert targets[-1, :MARGIN].max() == 1


def test_the_gradient_is_the_slope_of_the_loss():
    random = np.random.default_rng(1)
    boards = np.concatenate([board_of(game) for game in rolled_games("express")[::10]])
    targets = random.random((len(boards), OUTPUTS), np.float32)
    targets[:, :MARGIN] /= targets[:, :MARGIN].sum(axis=1, keepdims=True)
    network = Network(*(part.astype(float) for part in Learner.untrained(random).network))

    def loss(network):
        outputs = network.forward(Rules.RISING, encode(boards))[-1]
        entropy = -(targets[:, :MARGIN] * np.log(outputs[:, :MARGIN])).sum(axis=1)
        return (entropy + MARGIN_WEIGHT / 2 * (outputs - targets)[:, MARGIN] ** 2).mean()

    gradient, _ = loss_gradient(network, {Rules.RISING: Examples(boards, targets)})
    for name, slope in gradient._asdict().items():
        nudge = 1e-8 * random.standard_normal(slope.shape)
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        expected = pytest.approx((slope * nudge).sum(), rel=1e-2, abs=1e-14)
        assert loss(nudged) - loss(network) == expected, name
