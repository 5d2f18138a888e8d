#include "experiment/experiment.h"
#include "teach/exercise/practice-picture.h"

#define WIDTH 760
#define HEIGHT 480

static Practice *
start (const Algorithm *algorithm, gboolean is_homework)
{
  g_autoptr (Settings) options = settings_new ();
  g_autoptr (Problem) problem = problem_make (&(ExerciseOrder){ algorithm, NULL, options }, 1, NULL, NULL);

  return practice_new (problem, is_homework);
}

static void
give (Practice *practice, const char *text)
{
  practice_draft (practice, practice->current, text);
  practice_submit (practice);
}

static void
give_key (Practice *practice)
{
  g_autofree char *key = term_write_answer (practice_question (practice), practice_question (practice)->quantity.value);

  give (practice, key);
}

/* All that the student can see or hear: the pixels, the descriptions and the message. */
static char *
look (const Practice *practice)
{
  g_autoptr (View) view = view_new ();
  g_autoptr (Scene) picture = practice_picture_build (practice, view, WIDTH, HEIGHT, NULL);
  g_autoptr (Scene) formula = practice_formula_build (practice, view, WIDTH, HEIGHT / 4.0);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT * 5 / 4);
  cairo_t *cr = cairo_create (surface);
  g_autofree char *headline = NULL, *detail = NULL;

  scene_draw (picture, cr);
  cairo_translate (cr, 0, HEIGHT);
  scene_draw (formula, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);

  g_autofree char *pixels =
      g_compute_checksum_for_data (G_CHECKSUM_MD5, cairo_image_surface_get_data (surface),
                                   (gsize) cairo_image_surface_get_stride (surface) * HEIGHT * 5 / 4);
  cairo_surface_destroy (surface);
  practice_describe (practice, &headline, &detail);
  return g_strjoin ("\n", pixels, scene_description (picture), scene_description (formula), headline, detail, NULL);
}

static void
flip_open_keys (Practice *practice)
{
  for (guint i = 0; i < practice->problem->questions->len; i++)
    if (!practice_is_settled (practice, i))
      {
        Term *question = practice->problem->questions->pdata[i];

        question->quantity.value = 1 - question->quantity.value;
      }
}

/* If other answers change nothing that is shown, then nothing that is shown tells the answers. */
static void
test_nothing_gives_an_answer_away (gconstpointer algorithm)
{
  g_autoptr (Practice) practice = start (algorithm, FALSE);

  for (int next = 0; next >= 0; next = practice_find_next (practice))
    {
      practice_open (practice, next);
      practice_hint (practice);

      g_autofree char *real = look (practice);
      flip_open_keys (practice);

      g_autofree char *other = look (practice);
      flip_open_keys (practice);
      g_assert_cmpstr (real, ==, other);
      give_key (practice);
      g_assert_cmpint (practice->standings[next], ==, STANDING_RIGHT);
    }
}

static void
test_every_question_has_its_place (gconstpointer algorithm)
{
  g_autoptr (Practice) practice = start (algorithm, TRUE);
  g_autoptr (View) view = view_new ();

  for (guint question = 0; question < practice->problem->questions->len; question++)
    {
      g_autoptr (GArray) blanks = g_array_new (FALSE, FALSE, sizeof (Blank));
      guint n_places = 0;
      double width, height;

      practice_open (practice, question);
      practice_picture_measure (practice, view, &width, &height);
      g_assert_true (width <= WIDTH && height <= HEIGHT);
      shared_unref (practice_picture_build (practice, view, WIDTH, HEIGHT, blanks));
      for (const Blank *blank = (Blank *) blanks->data; blank < (Blank *) blanks->data + blanks->len; blank++)
        {
          g_assert_true (box_contains ((Box){ 0, 0, WIDTH, HEIGHT }, blank->box));
          n_places += blank->question == question;
        }
      g_assert_cmpuint (n_places, >=, MAX (practice_question (practice)->n_options, 1));
    }
}

static void
test_any_run_gives_a_problem (gconstpointer data)
{
  static const char *const sources[] = { "builtin:xor",      "builtin:curve",   "builtin:penguins",
                                         "builtin:sunspots", "builtin:letters", "builtin:references" };
  const Algorithm *algorithm = data;
  g_autoptr (View) view = view_new ();

  for (size_t i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (Settings) settings = settings_new_with ("algorithm", algorithm->learner->name, NULL);
      g_autoptr (Setup) setup = setup_load (sources[i], settings, NULL, NULL);
      g_autoptr (Experiment) experiment = setup != NULL ? experiment_new (setup, HISTORY_NONE) : NULL;
      g_autoptr (Snapshot) run = setup != NULL ? experiment_snapshot (experiment, 0, NULL) : NULL;

      for (size_t variant = 1; run != NULL && variant <= 3; variant++)
        {
          gboolean differs;
          g_autoptr (Problem) problem = problem_make_for_run (run, TRUE, variant, &differs, NULL);
          g_autoptr (Practice) practice = practice_new (problem, FALSE);

          for (int next = 0; next >= 0; next = practice_find_next (practice))
            {
              practice_open (practice, next);
              give_key (practice);
              g_assert_cmpint (practice->standings[next], ==, STANDING_RIGHT);
            }
          shared_unref (practice_picture_build (practice, view, WIDTH, HEIGHT, NULL));
        }
    }
}

/* The first variant has x = (−1, −0.5), w₁ = (0.6, −0.8) and b₁ = 0.1, so net₁ = −0.1. */
static void
test_a_try_is_judged (void)
{
  g_autoptr (Practice) practice = start (algorithm_find ("backprop", NULL), FALSE);

  g_assert_false (practice_may_open (practice, 2));
  give (practice, "0.4502");
  g_assert_cmpstr (practice->verdict.slip->id, ==, "no-bias");
  give (practice, "0.48");
  g_assert_cmpstr (practice->verdict.slip->id, ==, "few-decimals");
  give (practice, "0.4755");
  g_assert_true (practice->standings[0] == STANDING_MISSED && practice->verdict.slip == NULL);
  give (practice, "nan");
  g_assert_cmpint (practice->verdict.kind, ==, VERDICT_UNREADABLE);
  give (practice, " 0,475 ");
  g_assert_true (practice->standings[0] == STANDING_RIGHT && practice->current == 1);
  practice_show_answer (practice);
  g_assert_true (practice->standings[1] == STANDING_SHOWN && practice_may_open (practice, 2));
}

/* Where an input is −1, leaving it out and a wrong sign give the same weight. */
static void
test_two_explanations_name_no_slip (void)
{
  g_autoptr (Practice) practice = start (algorithm_find ("adaline", NULL), FALSE);
  guint n_ambiguous = 0;

  for (int next = 0; next >= 0; next = practice_find_next (practice))
    {
      const Term *question = problem_question (practice->problem, next);
      const char *formula = question->formula;
      int last = NO_TERM;

      practice_open (practice, next);
      for (int term; (term = formula_next_term (&formula)) != NO_TERM;)
        last = term;
      if (strchr (question->id, 'w') != NULL && practice_value (practice, last) == -1)
        {
          g_autofree char *mirrored = term_write_answer (question, 2 * practice_value (practice, question->otherwise)
                                                                       - question->quantity.value);

          give (practice, mirrored);
          g_assert_true (practice->verdict.kind == VERDICT_WRONG && practice->verdict.slip == NULL);
          n_ambiguous++;
        }
      give_key (practice);
    }
  g_assert_cmpuint (n_ambiguous, ==, 4);
}

static void
test_homework_judges_nothing (void)
{
  g_autoptr (Practice) right = start (algorithm_find ("madaline", NULL), TRUE);
  g_autoptr (Practice) wrong = start (algorithm_find ("madaline", NULL), TRUE);

  give_key (right);
  give (wrong, "77");
  practice_hint (wrong);
  practice_show_answer (wrong);
  g_assert_true (right->standings[0] == STANDING_ENTERED && wrong->standings[0] == STANDING_ENTERED);
  g_assert_true (wrong->current == 1 && !wrong->is_hinted && wrong->answers[1] == NULL);
  practice_open (wrong, 6);
  practice_choose (wrong, 1);
  practice_choose (wrong, 0);
  g_assert_cmpstr (wrong->answers[6], ==, "h1 h2");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    if ((*algorithm)->recipe != NULL)
      {
        const char *name = (*algorithm)->learner->name;
        g_autofree char *secret = g_strconcat ("/practice/nothing-gives-an-answer-away/", name, NULL);
        g_autofree char *places = g_strconcat ("/practice/every-question-has-its-place/", name, NULL);
        g_autofree char *runs = g_strconcat ("/practice/any-run-gives-a-problem/", name, NULL);

        g_test_add_data_func (runs, *algorithm, test_any_run_gives_a_problem);
        g_test_add_data_func (secret, *algorithm, test_nothing_gives_an_answer_away);
        g_test_add_data_func (places, *algorithm, test_every_question_has_its_place);
      }
  g_test_add_func ("/practice/a-try-is-judged", test_a_try_is_judged);
  g_test_add_func ("/practice/two-explanations-name-no-slip", test_two_explanations_name_no_slip);
  g_test_add_func ("/practice/homework-judges-nothing", test_homework_judges_nothing);
  return g_test_run ();
}
