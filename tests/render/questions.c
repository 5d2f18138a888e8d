/* Ask the class gives no answer away, and a quantity has one value wherever it is shown. */
#include "render/panels/painter.h"
#include "render/scene/scene-content.h"
#include "runs.h"
#include "scene-checks.h"

#define WIDTH 880
#define HEIGHT 420
#define MOST_STEPS 1500

/* Numbers with many digits, so that an answer's text is not met by chance. */
#define ODD_CLASSES "a,b,t\n0.31,-0.77,1\n-0.93,0.41,-1\n0.57,0.83,-1\n-0.29,-0.61,1\n0.11,0.07,-1\n"

static void
assert_does_not_say (const Scene *scene, const char *answer)
{
  g_assert_null (strstr (scene_description (scene), answer));
  g_assert_false (scene_has_text (scene, answer));
  for (guint i = 0; i < scene->targets->len; i++)
    g_assert_null (strstr (g_array_index (scene->targets, Target, i).hit.tip ?: "", answer));
}

/* Returns how many of the formula's results have a place in the picture, with a question mark in it. */
static size_t
check_panel (const Snapshot *step, Panel panel, View *view)
{
  g_autoptr (Explanation) explanation = explanation_new (step, view->selection);
  g_autoptr (Scene) answered = scene_build (panel, step, view, WIDTH, HEIGHT, NULL);
  size_t n_places = 0;

  view->asks = TRUE;

  g_autoptr (Scene) asked = scene_build (panel, step, view, WIDTH, HEIGHT, NULL);

  view->asks = FALSE;
  for (guint i = 0; i < explanation->formula->lines->len; i++)
    {
      const FormulaLine *line = &g_array_index (explanation->formula->lines, FormulaLine, i);
      double x, y;
      const Quantity *answer = scene_find_quantity (answered, &line->shows, &x, &y);
      const Quantity *question = scene_find_quantity (asked, &line->shows, &x, &y);

      if (line->result == NULL || line->is_given || isnan (line->shows.value))
        continue;
      if (answer != NULL)
        g_assert_cmpfloat_with_epsilon (answer->value, line->shows.value, 1e-9);
      if (question != NULL)
        g_assert_true (isnan (question->value) && scene_has_text (asked, "?"));
      n_places += question != NULL;
      if (strlen (number_rounded (fabs (line->shows.value), 4).text) >= 5 && panel != PANEL_FORMULA
          && line->shows.kind != QUANTITY_NEW_WEIGHT)
        assert_does_not_say (asked, number_rounded (fabs (line->shows.value), 4).text);
    }
  return n_places;
}

static void
test_no_answer_shows (gconstpointer algorithm)
{
  const LearnerType *type = algorithm;
  g_autoptr (Experiment) experiment = run_new (type->stores_patterns ? "references"
                                               : type->drops_epochs  ? "iris"
                                                                     : ODD_CLASSES,
                                               type->name, NULL);
  g_autoptr (View) view = view_new ();
  g_autofree guint *visits = g_new0 (guint, type->n_phases);
  size_t n_places = 0;

  for (int steps = 0; steps < MOST_STEPS && !experiment_cursor (experiment)->finished; steps++)
    {
      experiment_seek (experiment, (Position) steps + 1, NULL);
      if (visits[experiment_cursor (experiment)->phase]++ >= 4)
        continue;

      g_autoptr (Snapshot) step = run_snapshot_at (experiment, (Position) steps + 1);

      g_test_message ("step %d", steps + 1);
      n_places += check_panel (step, PANEL_NETWORK, view);
      check_panel (step, PANEL_FORMULA, view);
      for (Panel panel = PANEL_PLOT; panel <= PANEL_ERROR; panel++)
        {
          g_autoptr (GPtrArray) plots = plots_list (panel, step, view);

          for (guint i = 0; i < plots->len; i++)
            {
              view->plots[panel] = ((const Plot *) plots->pdata[i])->name;
              check_panel (step, panel, view);
            }
        }
    }
  /* Tracing's question is the picture of the step before. */
  g_assert_true (n_places > 0 || g_str_equal (type->name, "tracing"));
}

static GBytes *
asked_pixels (const Snapshot *step, Panel panel, const char *plot)
{
  g_autoptr (View) view = view_new ();
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  view->asks = TRUE;
  view->plots[panel] = plot;

  g_autoptr (Scene) scene = scene_build (panel, step, view, WIDTH, HEIGHT, NULL);

  scene_draw (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  GBytes *pixels =
      g_bytes_new (cairo_image_surface_get_data (surface), (size_t) cairo_image_surface_get_stride (surface) * HEIGHT);

  cairo_surface_destroy (surface);
  return pixels;
}

/* Two runs that differ only in their rate have the same first question, and different answers to it. */
static void
test_update_is_not_in_the_pixels (void)
{
  static const char *const algorithms[] = { "perceptron", "adaline", "backprop" };
  static const char *const plots[] = { "", "regions", "error-surface", "confusion", "row-errors", "weights" };

  for (size_t i = 0; i < G_N_ELEMENTS (algorithms); i++)
    {
      g_autoptr (Experiment) slow = run_new (ODD_CLASSES, algorithms[i], "rate", "0.001", NULL);
      g_autoptr (Experiment) fast = run_new (ODD_CLASSES, algorithms[i], "rate", "0.9", NULL);
      g_autoptr (Snapshot) small = run_snapshot_at (slow, i < 2 ? 2 : 3);
      g_autoptr (Snapshot) large = run_snapshot_at (fast, i < 2 ? 2 : 3);

      g_assert_cmpint (large->now->flow, ==, FLOW_UPDATE);
      for (size_t plot = 0; plot < G_N_ELEMENTS (plots); plot++)
        {
          Panel panel = plot == 0 ? PANEL_NETWORK : plot < 4 ? PANEL_PLOT : PANEL_ERROR;
          g_autoptr (GBytes) one = asked_pixels (small, panel, plots[plot]);
          g_autoptr (GBytes) other = asked_pixels (large, panel, plots[plot]);

          g_test_message ("%s %s", algorithms[i], plots[plot]);
          g_assert_true (g_bytes_equal (one, other));
        }
    }
}

/* The first row's target, and so its error, is all that differs. */
static void
test_error_bar_has_no_height (void)
{
  g_autoptr (Experiment) near = run_new ("x,t\n1,0.5\n2,1.5\n3,2.5\n", "adaline", "scale", "none", NULL);
  g_autoptr (Experiment) far = run_new ("x,t\n1,40.5\n2,1.5\n3,2.5\n", "adaline", "scale", "none", NULL);
  g_autoptr (Snapshot) small = run_snapshot_at (near, 1);
  g_autoptr (Snapshot) large = run_snapshot_at (far, 1);
  g_autoptr (GBytes) one = asked_pixels (small, PANEL_ERROR, "row-errors");
  g_autoptr (GBytes) other = asked_pixels (large, PANEL_ERROR, "row-errors");

  g_assert_true (g_bytes_equal (one, other));
}

/* The hidden neurons' outputs are asked in the picture, so the output's sum must not be written with them. */
static void
test_formula_does_not_build_on_answers (void)
{
  g_autoptr (Experiment) experiment = run_new ("xor", "backprop", NULL);
  g_autoptr (View) view = view_new ();

  view->asks = TRUE;
  for (int layer = 0; layer < 2; layer++)
    for (Position position = 1; position <= 2; position++)
      {
        g_autoptr (Snapshot) step = run_snapshot_at (experiment, position);

        view->selection = (Selection){ SELECTED_NEURON, layer };

        g_autoptr (Scene) scene = scene_build (PANEL_FORMULA, step, view, WIDTH, HEIGHT, NULL);

        g_assert_cmpint (scene_has_text (scene, "0."), ==, layer == (int) position - 1);
      }
}

static void
test_curve_ahead_is_hidden (void)
{
  g_autoptr (Experiment) fresh = run_new ("xor", "backprop", NULL);
  g_autoptr (Experiment) rewound = run_new ("xor", "backprop", NULL);

  experiment_seek (rewound, 6000, NULL);

  g_autoptr (Snapshot) first = run_snapshot_at (fresh, 61);
  g_autoptr (Snapshot) again = run_snapshot_at (rewound, 61);
  g_autoptr (GBytes) one = asked_pixels (first, PANEL_ERROR, "error");
  g_autoptr (GBytes) other = asked_pixels (again, PANEL_ERROR, "error");

  g_assert_true (g_bytes_equal (one, other));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Algorithm *const *each = algorithm_list; *each != NULL; each++)
    {
      g_autofree char *path = g_strconcat ("/question/no-answer-shows/", (*each)->learner->name, NULL);

      g_test_add_data_func (path, (*each)->learner, test_no_answer_shows);
    }
  g_test_add_func ("/question/update-is-not-in-the-pixels", test_update_is_not_in_the_pixels);
  g_test_add_func ("/question/error-bar-has-no-height", test_error_bar_has_no_height);
  g_test_add_func ("/question/formula-does-not-build-on-answers", test_formula_does_not_build_on_answers);
  g_test_add_func ("/question/curve-ahead-is-hidden", test_curve_ahead_is_hidden);
  return g_test_run ();
}
