/* The panels of one screen agree: a name has one number, and an update shows before and after. */
#include "explain/explanation.h"
#include "render/scene/scene-content.h"
#include "runs.h"
#include "scene-checks.h"

#define AND_TABLE "x1,x2,t\n1,1,1\n1,-1,-1\n-1,1,-1\n-1,-1,-1\n"

static Scene *
scene_at (Experiment *experiment, Position position, Panel panel, const char *plot)
{
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, position);
  g_autoptr (View) view = view_new ();

  view->plots[panel] = plot;
  return scene_build (panel, snapshot, view, 880, 400, NULL);
}

static void
assert_shows (Experiment *experiment, Position position, Panel panel, const char *plot, const char *text)
{
  g_autoptr (Scene) scene = scene_at (experiment, position, panel, plot);

  if (!scene_has_text (scene, text))
    g_error ("no label has \"%s\": %s", text, scene_description (scene));
}

/* Adaline on OR rests at w = (9/17, 19/34) and b = ½, where the mean squared error is 0.2543. */
static void
test_finished_curve_gives_the_tables_error (void)
{
  g_autoptr (Experiment) experiment = run_new ("or", "adaline", "rate", "0.1", NULL);
  g_autoptr (Scene) end = scene_at (experiment, POSITION_END, PANEL_ERROR, "error");

  g_assert_true (scene_has_text (end, "training error 0.254"));
  g_assert_false (scene_has_text (end, "0.346"));
  assert_shows (experiment, 8 * 15, PANEL_ERROR, "error", "running error 0.346");
}

static void
test_scaled_errors_say_so (void)
{
  g_autoptr (Experiment) experiment = run_new ("concrete", "adaline", "epochs", "2", NULL);

  assert_shows (experiment, POSITION_END, PANEL_ERROR, "error", "scaled training error");
  assert_shows (experiment, 1, PANEL_ERROR, "row-errors", "scaled units");
}

static void
test_bar_is_the_formulas_loss (void)
{
  static const char *const runs[][4] = {
    { "xor", "backprop", "loss", "squared" },  { "xor", "backprop", "loss", "cross-entropy" },
    { "iris", "backprop", "loss", "squared" }, { "iris", "backprop", "loss", "cross-entropy" },
    { "curve", "backprop", "batch", "4" },     { "xor", "madaline", "rule", "mriii" },
  };
  const Quantity loss = { QUANTITY_LOSS };

  for (size_t i = 0; i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (Experiment) experiment = run_new (runs[i][0], runs[i][1], runs[i][2], runs[i][3], NULL);
      Position position = g_str_equal (runs[i][1], "madaline") ? 2 : 1;
      g_autoptr (Scene) formula = scene_at (experiment, position, PANEL_FORMULA, NULL);
      g_autoptr (Scene) bars = scene_at (experiment, position, PANEL_ERROR, "row-errors");
      double x, y;
      const Quantity *written = scene_find_quantity (formula, &loss, &x, &y),
                     *drawn = scene_find_quantity (bars, &loss, &x, &y);

      g_assert_true (written != NULL && drawn != NULL);
      g_assert_cmpfloat_with_epsilon (drawn->value, written->value, 1e-9);
    }
}

static char *
formula_at (Experiment *experiment, Position position)
{
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, position);
  g_autoptr (Explanation) explanation = explanation_new (snapshot, (Selection){ 0 });

  return formula_to_text (explanation->formula);
}

static void
test_alpha_is_the_rate_of_the_settings (void)
{
  g_autoptr (Experiment) settling = run_new ("moons", "backprop", "rate", "0.02", "epochs", "500", NULL);
  g_autoptr (Experiment) edited = run_new (AND_TABLE, "perceptron", NULL);
  g_autofree char *settled = formula_at (settling, POSITION_END);

  g_assert_nonnull (strstr (settled, "= α / 10 · δ"));
  g_assert_nonnull (strstr (settled, "= 0.02 / 10 · "));
  g_assert_true (experiment_edit (edited, &(Edit){ EDIT_RATE, .value = 0.5 }, 1, NULL));

  g_autofree char *by_hand = formula_at (edited, 2);

  g_assert_nonnull (strstr (by_hand, "new w₁ = w₁ + α′ · t · x₁ = 0 + 0.5 · 1 · 1 = 0.5"));
  g_assert_nonnull (strstr (by_hand, "α′ = 0.5 takes the place of the rate α = 1"));
}

/* From w = (1, 1), b = 1, the row (1, −1; t = −1) has net 1; afterwards w = (0, 2), b = 0, and net is −2. */
static void
test_update_shows_before_and_after (void)
{
  g_autoptr (Experiment) experiment = run_new (AND_TABLE, "perceptron", NULL);

  assert_shows (experiment, 3, PANEL_NETWORK, NULL, "✗ class 1");
  assert_shows (experiment, 4, PANEL_NETWORK, NULL, "✗ → ✓");
  assert_shows (experiment, 4, PANEL_NETWORK, NULL, "y = 1 → −1");
  assert_shows (experiment, 4, PANEL_PLOT, "regions", "before");
  assert_shows (experiment, 4, PANEL_ERROR, "row-errors", "4 → 0");
}

static gboolean
classifies_its_row (const Snapshot *step, const Network *network)
{
  const Samples *train = step->setup->dataset->train;
  double output;
  int answer;

  network_respond (network, samples_inputs (train, (size_t) step->now->row), 1, &output, &answer);
  return answer == (int) train->classes[step->now->row];
}

static void
test_verdict_is_true_of_the_drawn_weights (void)
{
  static const char *const algorithms[] = { "adaline", "madaline", "backprop" };

  for (size_t i = 0; i < G_N_ELEMENTS (algorithms); i++)
    {
      g_autoptr (Experiment) experiment = run_new ("xor", algorithms[i], "rate", i == 2 ? "4" : "0.25", NULL);
      size_t n_turned = 0;

      for (Position position = 1; position < 40 && !experiment_cursor (experiment)->finished; position++)
        {
          g_autoptr (Snapshot) step = run_snapshot_at (experiment, position);

          if (step->now->flow != FLOW_UPDATE)
            continue;

          g_autoptr (Scene) scene = scene_at (experiment, position, PANEL_NETWORK, NULL);
          gboolean is_right = classifies_its_row (step, step->now->network),
                   turned = is_right && !classifies_its_row (step, step->before->network);

          g_assert_cmpint (scene_has_text (scene, "✓") && !scene_has_text (scene, "→ ✗"), ==, is_right);
          g_assert_cmpint (scene_has_text (scene, "✗ → ✓"), ==, turned);
          n_turned += turned;
        }
      g_assert_cmpuint (n_turned, >, 0);
    }
}

static void
test_flipped_unit_shows_both_states (void)
{
  g_autoptr (Experiment) experiment = run_new ("letters", "hopfield", NULL);
  size_t n_flips = 0;

  for (Position position = 1; position < 75; position++)
    {
      g_autoptr (Scene) scene = scene_at (experiment, position, PANEL_NETWORK, NULL);

      n_flips += scene_has_text (scene, "= −1 → 1") || scene_has_text (scene, "= 1 → −1");
    }
  g_assert_cmpuint (n_flips, >, 0);
}

static void
test_product_stays_on_one_row (void)
{
  g_autoptr (Experiment) experiment = run_new ("xor", "backprop", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, 1);
  g_autoptr (View) view = view_new ();

  for (int width = 260; width < 620; width += 15)
    {
      g_autoptr (Scene) scene = scene_build (PANEL_FORMULA, snapshot, view, width, 260, NULL);

      for (guint i = 0; i < scene->items->len; i++)
        {
          const char *text = g_array_index (scene->items, Item, i).label.text;

          g_assert_false (g_str_has_prefix (text, "·") || g_str_has_suffix (text, "·"));
        }
    }
}

static void
test_class_names_lose_what_they_share (void)
{
  g_autoptr (Experiment) experiment =
      run_new ("a,kind\n1,Iris-setosa\n2,Iris-versicolor\n3,Iris-virginica\n", "perceptron", NULL);
  g_autoptr (Snapshot) snapshot = run_snapshot_at (experiment, 0);
  g_autoptr (View) view = view_new ();

  view->plots[PANEL_PLOT] = "confusion";

  g_autoptr (Scene) narrow = scene_build (PANEL_PLOT, snapshot, view, 310, 300, NULL);

  g_assert_true (scene_has_text (narrow, "versicolor"));
  g_assert_false (scene_has_text (narrow, "Iris"));
  assert_shows (experiment, 0, PANEL_PLOT, "confusion", "Iris-versicolor");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/one-number/finished-curve-gives-the-tables-error", test_finished_curve_gives_the_tables_error);
  g_test_add_func ("/one-number/scaled-errors-say-so", test_scaled_errors_say_so);
  g_test_add_func ("/one-number/bar-is-the-formulas-loss", test_bar_is_the_formulas_loss);
  g_test_add_func ("/one-number/alpha-is-the-rate-of-the-settings", test_alpha_is_the_rate_of_the_settings);
  g_test_add_func ("/update/shows-before-and-after", test_update_shows_before_and_after);
  g_test_add_func ("/update/verdict-is-true-of-the-drawn-weights", test_verdict_is_true_of_the_drawn_weights);
  g_test_add_func ("/update/flipped-unit-shows-both-states", test_flipped_unit_shows_both_states);
  g_test_add_func ("/narrow/product-stays-on-one-row", test_product_stays_on_one_row);
  g_test_add_func ("/narrow/class-names-lose-what-they-share", test_class_names_lose_what_they_share);
  return g_test_run ();
}
