"""The advice on well-known teaching sets, and on made-up data of the same kinds."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats
from sklearn.linear_model import Lasso
from sklearn.preprocessing import scale
from statsmodels.datasets import engel, stackloss

from engine import Model, Table, diagnose, fit, read_table
from engine.assessment.advice import offered
from engine.assessment.checklist import checklist
from engine.assessment.trials import with_trial
from engine.data.formula import Formula
from engine.document.document import Document
from engine.document.examples import open_example
from engine.export.report import report_pages
from engine.project.facts import fill_in
from engine.project.lessons import open_lesson
from engine.tabs.residuals.assumptions import assumptions_page
from engine.tabs.residuals.influence import chosen_row, influence
from engine.tabs.residuals.inspect import inspect_page
from engine.tabs.residuals.remedies import with_remedy, without_remedy
from engine.working.blocks import Paragraph
from engine.working.notation import symbols
from tests.engine.fitting_help import fit_of


@pytest.fixture
def textbook(reference_data):
    def fitted(name, target, *features, **options):
        return fit(
            read_table(reference_data / "textbook" / f"{name}.csv"), Model(target, features, **options)
        )

    return fitted


def violated(fitted):
    return [name for name, verdict in diagnose(fitted).verdicts.items() if verdict == "violated"]


def offers(fitted, step=0):
    return [trial.remedy for trial in offered(fitted, checklist(fitted)[step])]


def test_davis_has_one_bad_row_and_no_bend(textbook):
    davis = textbook("davis", "weight", "height")
    found = diagnose(davis)
    assert (found.advice.kind, found.advice.rows) == ("row", (12,))
    assert "Cook's distance 54.5" in found.advice.sentence
    assert (found.verdicts["linearity"], violated(davis), offers(davis)) == ("none found", ["normality"], [])


def test_advertising_lacks_an_interaction(textbook):
    advice = diagnose(textbook("advertising", "sales", "TV", "radio")).advice
    assert (advice.kind, advice.features) == ("interaction", ("TV", "radio"))
    assert "Add TV × radio" in advice.sentence
    after = diagnose(textbook("advertising", "sales", "TV", "radio", interactions=[("TV", "radio")])).advice
    assert after.kind != "interaction"


def test_prestige_bends_in_income_alone(textbook):
    prestige = textbook("prestige", "prestige", "education", "income", "women")
    advice = diagnose(prestige).advice
    assert (advice.kind, advice.features) == ("curve", ("income",))
    assert [remedy.title for remedy in offers(prestige)] == ["Use log(income)", "Add income²"]
    assert with_trial(prestige, offers(prestige)[1]).term_names == ["education", "income", "women", "income²"]


def test_mammals_need_both_logs(textbook):
    mammals = textbook("mammals", "brain", "body")
    logged = with_trial(mammals, offers(mammals)[0])
    assert (logged.model.target, logged.term_names) == ("log(brain)", ["log(body)"])
    assert "Log both the target and body" in diagnose(mammals).advice.sentence
    assert (violated(mammals), violated(logged)) == (["linearity"], [])


def test_galtons_rows_are_only_sorted(textbook):
    galton = textbook("galton", "child", "parent")
    assert (diagnose(galton).verdicts["independence"], diagnose(galton).advice.kind) == ("not tested", "none")
    assert "sorted by “child”" in checklist(galton)[1].reading
    assert "how the data were collected" in checklist(galton)[1].reading


def test_a_vif_under_5_does_not_let_a_weight_be_read_alone(textbook, reference_data):
    cars = pd.read_csv(reference_data / "textbook" / "mtcars.csv")
    alone, beside = (smf.ols(f"mpg ~ {terms}", cars).fit().params["disp"] for terms in ("disp", "wt + disp"))
    reading = checklist(textbook("mtcars", "mpg", "wt", "disp"))[4].reading.replace("−", "-")
    assert f"“disp” is {alone:.4f} alone, and {beside:.4f} beside the others" in reading


@pytest.mark.parametrize("values", [(0, 1), (1, 2)])
def test_a_target_with_two_values_needs_another_kind_of_model(values):
    x, noise = np.random.RandomState(0).standard_normal((2, 200))
    fitted = fit_of(x=x, y=np.where(3 * x + noise > 0, *values))
    assert diagnose(fitted).advice.kind == "target"
    assert "another kind of model" in diagnose(fitted).advice.sentence
    assert [offers(fitted, step) for step in range(5)] == [[]] * 5


def test_each_of_the_handouts_remedies_works_on_exercise_5():
    income = open_example("exercise-5").fit()
    log, weights, robust = remedies = offers(income, 3)
    assert [remedy.kind for remedy in remedies] == ["log", "weights", "robust"]
    assert (diagnose(income).advice.kind, violated(income)) == ("spread", ["equal_variance"])
    for remedy in (log, weights):
        assert set(diagnose(with_trial(income, remedy)).verdicts.values()) == {"none found"}
    allowed = with_trial(income, robust)
    assert allowed.weights == income.weights
    assert diagnose(allowed).standard_errors[1] > diagnose(income).standard_errors[1]


@pytest.mark.parametrize(("rows", "slips"), [(30, [7]), (200, [7, 150]), (20_000, [12_345])])
def test_slipped_decimal_points_are_named_and_make_no_bend(rows, slips):
    random = np.random.RandomState(1)
    x = random.uniform(5, 10, rows)
    y = 2 * x + random.standard_normal(rows)
    x[np.array(slips) - 1] *= 10
    found = diagnose(fit_of(x=x, y=y))
    assert (found.advice.kind, sorted(found.advice.rows)) == ("row", slips)
    assert found.verdicts["linearity"] == "none found"


def test_a_slip_comes_before_a_real_bend():
    x, noise = np.random.RandomState(0).uniform(1, 10, (2, 100))
    y = x**2 + noise
    y[40] *= 10
    found = diagnose(fit_of(x=x, y=y))
    assert (found.advice.rows, found.verdicts["linearity"]) == ((41,), "worth a look")


def test_the_far_end_of_a_real_curve_is_not_a_bad_row():
    z, noise = np.random.RandomState(0).standard_normal((2, 80))
    fitted = fit_of(x=np.exp(1.5 * z), y=z + 0.2 * noise)
    assert diagnose(fitted).cooks_distance.max() > 1
    assert (diagnose(fitted).advice.kind, offers(fitted)[0].title) == ("curve", "Use log(x)")


def test_groups_with_slopes_of_their_own():
    x, noise = np.random.RandomState(0).standard_normal((2, 90))
    table = Table.from_columns({"group": list("abc") * 30, "x": x, "y": np.tile([1, 2, 4], 30) * x + noise})
    advice = diagnose(fit(table, Model("y", ["group", "x"]))).advice
    assert (advice.kind, advice.features) == ("interaction", ("group", "x"))
    assert "slope of “x” changes with “group”" in advice.sentence


def test_a_missing_intercept_is_not_a_bend():
    x, noise = np.random.RandomState(0).uniform(1, 10, (2, 60))
    fitted = fit(Table.from_columns({"x": x, "y": 50 + x + noise}), Model("y", ["x"], intercept=False))
    assert diagnose(fitted).advice.kind == "intercept"


def test_a_series_that_only_grows_is_still_tested_for_runs():
    time, noise = np.arange(200.0), np.random.RandomState(0).standard_normal(200)
    y = 10 * time + np.convolve(noise, 0.8 ** np.arange(40))[:200]
    assert diagnose(fit_of(x=time, y=y)).advice.kind == "order"


def test_a_remedy_that_does_not_help_is_not_offered():
    x, noise = np.random.RandomState(0).uniform(1, 10, (2, 300))
    fitted = fit_of(x=x, y=100 - (x - 5.5) ** 2 + noise)
    assert [remedy.kind for remedy in offers(fitted)] == ["power"]
    assert offers(with_trial(fitted, offers(fitted)[0])) == []


def test_the_wide_end_of_a_funnel_is_not_a_bad_row():
    households = fit(Table.from_columns(engel.load_pandas().data), Model("foodexp", ["income"]))
    assert diagnose(households).cooks_distance.max() > 1
    assert "Log both the target and income" in diagnose(households).advice.sentence


def test_a_row_that_pulls_is_mentioned_even_if_it_could_be_chance():
    plant = stackloss.load_pandas()
    advice = diagnose(fit(Table.from_columns(plant.data), Model("STACKLOSS", plant.exog_name))).advice
    assert (advice.kind, "Row 21 pulls the fit most" in advice.sentence) == ("none", True)


@pytest.mark.parametrize("name", ["auto", "exercise-5", "hitters", "indicators"])
def test_inspect_the_checklist_and_the_report_say_the_same(name):
    document = open_example(name)
    sentence = diagnose(document.fit()).advice.sentence
    (first,) = [step for step in assumptions_page(document, "handout").pages if step.first]
    assert inspect_page(document, "handout").inspection.sentence == sentence
    assert f"{first.check.reading} {first.advice}" == sentence
    assert sentence in [block.text for block in report_pages(document).blocks if isinstance(block, Paragraph)]


def test_the_lesson_counts_the_false_genes():
    (scene,) = [each for each in open_lesson("exercises").scenes if "{falsely_kept}" in each.note]
    problem = scene.document.problem()
    kept = Lasso(60 / 200, tol=1e-10, max_iter=10**5).fit(scale(problem.design()), problem.y).coef_ != 0
    assert f"keeps {kept.sum()}, and {kept[10:].sum()} of those are false" in fill_in(
        scene.note, scene.document
    )


def test_a_higher_power_is_aimed_at_one_feature_and_can_be_taken_back():
    a, b, noise = np.random.RandomState(0).uniform(-2, 2, (3, 120))
    y = a**3 + b**2 + 0.3 * noise
    document = Document(Table.from_columns({"a": a, "b": b, "y": y}), Model("y", ["a", "b"], degree=2))
    assert offers(document.fit())[0].title == "Add a³"
    cured = with_remedy(document, offers(document.fit())[0])
    assert cured.fit().term_names == ["a", "b", "a²", "b²", "a³"]
    peer = sm.OLS(y, sm.add_constant(np.c_[a, b, a**2, b**2, a**3])).fit()
    assert cured.fit().parameters == pytest.approx(peer.params)
    assert without_remedy(cured).model == document.model


def test_a_remedy_that_leaves_the_shape_violated_is_not_said_to_fix_it():
    a, b, c, noise = np.random.RandomState(0).standard_normal((4, 200))
    fitted = fit_of(a=a, b=b, c=c, y=2 * a * b + b * c + 0.3 * noise)
    assert "Add a × b: in a trial, that lessened it." in diagnose(fitted).advice.sentence


def test_an_interaction_is_plotted_against_what_the_other_terms_leave_of_it(textbook, reference_data):
    credit = textbook("credit", "Balance", "Income", "Limit", "Student", degree=2)
    step = assumptions_page(Document(credit.problem.table, credit.model), "handout").pages[0]
    frame = pd.read_csv(reference_data / "textbook" / "credit.csv")
    peer = smf.ols("I(Income * Limit) ~ Income + Limit + I(Income**2) + I((Limit / 1e3)**2) + Student", frame)
    assert step.main.x == pytest.approx(peer.fit().resid.to_numpy(), abs=0.01)


def test_a_funnel_that_breusch_pagan_misses_is_found_along_the_ranks():
    random = np.random.RandomState(2)
    x = np.exp(random.standard_normal(40))
    y = 5 * x + np.minimum(x, 2) * random.standard_normal(40)
    peer = sm.OLS(y, sm.add_constant(x)).fit()
    assert sm.stats.het_breuschpagan(peer.resid, peer.model.exog)[1] > 0.05
    sizes = np.abs(peer.get_influence().resid_studentized_internal)
    ranked = sm.OLS(sizes, sm.add_constant(stats.norm.ppf((stats.rankdata(x) - 0.5) / 40))).fit()
    check = checklist(fit_of(x=x, y=y))[3]
    assert (check.outcome.statistic, check.outcome.p) == pytest.approx((ranked.fvalue, ranked.f_pvalue))
    assert (check.verdict, f"F(1, 38) = {ranked.fvalue:.3f}" in check.test) == ("violated", True)


def test_one_row_at_the_end_of_a_long_tail_may_be_a_bend():
    random = np.random.RandomState(0)
    x = np.append(np.exp(0.8 * random.standard_normal(29)), 16)
    y = 2 * x + random.standard_normal(30) - 15 * (x == 16)
    found = diagnose(fit_of(x=x, y=y))
    assert (found.advice.rows, "The trend may bend out there" in found.advice.sentence) == ((30,), True)
    assert "violated" not in found.verdicts.values()


def test_influence_draws_the_curve_of_a_computed_square():
    x, noise = np.random.RandomState(0).uniform(1, 10, (2, 30))
    table, square = Table.from_columns({"x": x, "y": x**2 + noise}).with_computed(Formula("power", ("x",)))
    found = influence(fit(table, Model("y", ["x", square])))
    shown = chosen_row(found, np.array([1]), symbols("handout")).comparison
    without = np.polyfit(x[1:], (x**2 + noise)[1:], 2)
    assert shown.curve_without == pytest.approx(np.polyval(without, shown.picture.curve_x))
