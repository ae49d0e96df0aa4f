import numpy as np
import pytest

from engine.ai.boards import board_of
from engine.ai.features import PER_PLAYER, SHAPE, encode
from engine.ai.network import MARGIN, OUTPUTS, WIN, Network, shipped_network
from engine.rules import Rules
from tests.engine.ai.samples import rolled_games
from training import run
from training.__main__ import main
from training.learner import MARGIN_WEIGHT, Learner, loss_gradient
from training.selfplay import NO_RIVALS, Examples, Lessons, play_games
from training.weights import load_weights, save_weights


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
@pytest.mark.parametrize("refining", [False, True])
def test_a_resumed_run_ends_as_an_unbroken_one(refining, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(run, "GAMES_BY_RULES", dict.fromkeys(Rules, 2))
    monkeypatch.setattr("training.__main__.ROUNDS_PER_CHECKPOINT", 2)
    games = ["--games", str(3 * run.GAMES_PER_ROUND)]
    if refining:
        save_weights(shipped_network(), tmp_path / "start.npz")
        games += ["--refine", str(tmp_path / "start.npz")]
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


def test_a_run_from_random_weights_is_not_resumed_as_a_refinement(tmp_path, capsys):
    run.Run.start(1).save(tmp_path / "run.npz")
    with pytest.raises(SystemExit):
        main(["--games", "100", "--folder", str(tmp_path), "--refine", "weights.npz"])
    assert "random weights" in capsys.readouterr().err


def without_shape_inputs(by_input):
    return np.concatenate([by_input[:SHAPE], by_input[PER_PLAYER : PER_PLAYER + SHAPE]])


def test_the_first_releases_weights_keep_their_outputs(tmp_path):
    shipped = shipped_network()
    earlier = shipped._replace(first=without_shape_inputs(shipped.first))
    save_weights(earlier, tmp_path / "weights.npz")
    inputs = encode(np.concatenate([board_of(game) for game in rolled_games("express")[::10]]))
    outputs = load_weights(tmp_path / "weights.npz").forward(Rules.EXPRESS, inputs)[-1]
    expected = earlier.forward(Rules.EXPRESS, without_shape_inputs(inputs))[-1]
    assert outputs == pytest.approx(expected, abs=1e-4)


def test_the_first_releases_checkpoint_goes_on_learning(tmp_path):
    boards = np.concatenate([board_of(game) for game in rolled_games("express")[::10]])
    arrays = {"progress": np.array([1, 1])}
    for name, values in shipped_network()._asdict().items():
        values = without_shape_inputs(values) if name == "first" else values
        arrays |= {f"network.{name}": values}
        arrays |= {f"{part}.{name}": np.zeros_like(values) for part in ("means", "squares")}
    for rules in Rules:
        arrays[f"{rules}.0.boards"] = boards
        arrays[f"{rules}.0.outlooks"] = np.eye(OUTPUTS, dtype=np.float32)[[1] * len(boards)]
    np.savez(tmp_path / "run.npz", **arrays)

    resumed = run.Run.load(tmp_path / "run.npz")
    batch = {rules: rounds[0] for rules, rounds in resumed.recent_lessons.items()}
    first, second = (resumed.learner.update(batch, rate=1e-3) for _ in range(2))
    assert not resumed.refining
    assert second < first


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_the_last_target_of_a_game_is_its_result(monkeypatch):
    monkeypatch.setattr("training.selfplay.NOISY_GAME_SHARE", 0)
    network, random = shipped_network(), np.random.default_rng(1)
    (boards, targets), _ = play_games(
        network, Rules.CLASSIC, games=1, td_lambda=0.5, compare=False, random=random
    )
    assert len(boards) > 10
    assert targets[:, :MARGIN].sum(axis=1) == pytest.approx(1, abs=1e-4)
    assert targets[-1, :MARGIN].max() == 1


@pytest.mark.slow
@pytest.mark.xdist_group("compiled")
def test_rivals_share_much_of_their_luck():
    network, random = shipped_network(), np.random.default_rng(1)
    _, (boards, targets) = play_games(
        network, Rules.EXPRESS, games=5, td_lambda=0.5, compare=True, random=random
    )
    outputs = network.forward(Rules.EXPRESS, encode(np.concatenate(boards)))[-1]
    errors = (outputs.reshape(targets.shape) - targets)[:, :, WIN]
    assert (boards[:, 0] != boards[:, 1]).any(axis=(1, 2)).all()
    assert abs(errors.mean()) < 0.02
    assert errors.var(axis=1).mean() < 0.75 * errors.var()


def test_an_error_that_rivals_share_teaches_nothing():
    network = shipped_network()
    boards = np.concatenate([board_of(game) for game in rolled_games("express")[10:14]])
    outputs = network.forward(Rules.EXPRESS, encode(boards))[-1]

    def steepest(shifts):
        targets = outputs + np.outer(shifts, [0, 1, 0, -1, 0, 0]).astype(np.float32)
        lessons = Lessons(Examples(boards, outputs), Examples(boards[None], targets[None]))
        return np.abs(loss_gradient(network, {Rules.EXPRESS: lessons})[0].first).max()

    assert steepest([0.1, 0.1, 0.1, 0.1]) < steepest([0.1, 0, 0, 0]) / 1000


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

    lessons = Lessons(Examples(boards, targets), NO_RIVALS)
    gradient, _ = loss_gradient(network, {Rules.RISING: lessons})
    for name, slope in gradient._asdict().items():
        nudge = 1e-8 * random.standard_normal(slope.shape)
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        expected = pytest.approx((slope * nudge).sum(), rel=1e-2, abs=1e-14)
        assert loss(nudged) - loss(network) == expected, name
