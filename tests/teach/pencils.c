/* Students with a calculator work many variants from the textbook's rules, sharing no formula with the problems. */
#include "experiment/experiment.h"
#include "teach/exercise/problem.h"

#define N_VARIANTS 200

typedef enum
{
  ROUNDS_EVERYTHING,
  ROUNDS_EVERYTHING_BACKWARDS, /* multiplies from the right */
  ROUNDS_ANSWERS,
  KEEPS_ALL_DIGITS,
  N_HABITS,
} Habit;

typedef struct
{
  const Exercise *exercise;
  const Problem *problem;
  Habit habit;
  int blunder; /* the question at which the student is off by a quarter and a hundredth part, and goes on from there; or
                  −1 */
  size_t step;
  char **answers;
} Student;

static double
four_decimals (double value)
{
  return round (value * 1e4) / 1e4;
}

static double
note (const Student *self, double value)
{
  return self->habit <= ROUNDS_EVERYTHING_BACKWARDS ? four_decimals (value) : value;
}

static double
times (const Student *self, double a, double b, double c)
{
  return self->habit == ROUNDS_EVERYTHING ? note (self, note (self, a * b) * c) : note (self, a * note (self, b * c));
}

/* Returns what the student goes on with. */
static double G_GNUC_PRINTF (3, 4) write_down (const Student *self, double value, const char *format, ...)
{
  va_list arguments;
  guint i = 0;

  va_start (arguments, format);
  g_autofree char *name = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *id = g_strdup_printf ("%zu.%s", self->step + 1, name);
  while (!g_str_equal (problem_question (self->problem, i)->id, id))
    g_assert_cmpuint (++i, <, self->problem->questions->len);
  value += (int) i == self->blunder ? 0.25 + fabs (value) / 100 : 0;
  self->answers[i] = g_strdelimit (g_strdup_printf ("%.4f", four_decimals (value)), ".", i % 2 ? ',' : '.');
  return self->habit == KEEPS_ALL_DIGITS ? value : four_decimals (value);
}

static double
setting (const Student *self, const char *name)
{
  return settings_get_number (self->exercise->answer->setup->settings, name, NAN);
}

/* A unit's weights and then its bias, or the signals into it and then a 1. */
typedef struct
{
  size_t n;
  double at[MAX_EXERCISE_INPUTS + 1];
} Line;

static Line
first_weights (const Student *self, int layer, size_t unit)
{
  const Network *network = self->exercise->question->now->network;
  Line line = { network->layers[layer].n_inputs };

  for (size_t i = 0; i <= line.n; i++)
    line.at[i] = network_weight (network, layer, unit, i < line.n ? (int) i : -1);
  return line;
}

static Line
sample (const Student *self)
{
  Line line = { self->exercise->rows.n_inputs };

  memcpy (line.at, self->exercise->rows.inputs[self->step], line.n * sizeof (double));
  line.at[line.n] = 1;
  return line;
}

static double
dot (const Student *self, const Line *w, const Line *x)
{
  double sum = 0;

  for (size_t i = 0; i <= w->n; i++)
    sum += note (self, w->at[i] * x->at[i]);
  return sum;
}

static void
learn (const Student *self, Line *w, const Line *x, double delta, const char *weight, const char *bias)
{
  for (size_t i = 0; i <= w->n; i++)
    {
      double value = w->at[i] + times (self, setting (self, "rate"), delta, x->at[i]);

      w->at[i] = i < w->n ? write_down (self, value, "%s%zu", weight, i + 1) : write_down (self, value, "%s", bias);
    }
}

static void
work_perceptron (Student *self)
{
  Line w = first_weights (self, 0, 0);

  for (; self->step < self->problem->steps->len; self->step++)
    {
      Line x = sample (self);
      double t = self->exercise->rows.targets[self->step], net = write_down (self, dot (self, &w, &x), "net");
      double y =
          write_down (self, (net > setting (self, "theta") + 1e-9) - (net < -setting (self, "theta") - 1e-9), "y");

      learn (self, &w, &x, y != t ? t : 0, "w", "b");
    }
}

static void
work_adaline (Student *self)
{
  Line w = first_weights (self, 0, 0);

  for (; self->step < self->problem->steps->len; self->step++)
    {
      Line x = sample (self);
      double y = write_down (self, dot (self, &w, &x), "y");

      learn (self, &w, &x, write_down (self, self->exercise->rows.targets[self->step] - y, "e"), "w", "b");
    }
}

static const char *const hidden_weights[] = { "w1", "w2" }, *const hidden_biases[] = { "b1", "b2" };

static double
logistic (const Student *self, double net)
{
  return 1 / (1 + note (self, exp (-net)));
}

static void
work_backprop (Student *self)
{
  Line w[] = { first_weights (self, 0, 0), first_weights (self, 0, 1) }, v = first_weights (self, 1, 0);

  for (; self->step < self->problem->steps->len; self->step++)
    {
      Line x = sample (self), h = { 2, { 0, 0, 1 } };

      for (int j = 0; j < 2; j++)
        h.at[j] = write_down (self, logistic (self, dot (self, &w[j], &x)), "h%d", j + 1);

      double y = write_down (self, logistic (self, dot (self, &v, &h)), "y");
      double delta = write_down (self, times (self, y, 1 - y, self->exercise->rows.targets[self->step] - y), "delta");

      for (int j = 0; j < 2; j++)
        learn (self, &w[j], &x,
               write_down (self, times (self, note (self, h.at[j] * (1 - h.at[j])), delta, v.at[j]), "delta%d", j + 1),
               hidden_weights[j], hidden_biases[j]);
      learn (self, &v, &h, delta, "v", "b");
    }
}

static double
sign_of (double net)
{
  return net > -1e-9 ? 1 : -1;
}

/* Both rules, with two Adalines. Under MRI their vote is an OR. */
static void
work_madaline (Student *self)
{
  Line w[] = { first_weights (self, 0, 0), first_weights (self, 0, 1) }, v = first_weights (self, 1, 0);
  gboolean is_mrii = settings_is (self->exercise->answer->setup->settings, "rule", "mrii");

  for (; self->step < self->problem->steps->len; self->step++)
    {
      Line x = sample (self), h = { 2, { 0, 0, 1 } };
      double t = self->exercise->rows.targets[self->step], nets[2];

      for (int j = 0; j < 2; j++)
        {
          nets[j] = write_down (self, dot (self, &w[j], &x), "net%d", j + 1);
          h.at[j] = write_down (self, sign_of (nets[j]), "h%d", j + 1);
        }

      double net = write_down (self, dot (self, &v, &h), "net");
      gboolean is_wrong = write_down (self, sign_of (net), "y") != t;
      int unsure = fabs (nets[1]) < fabs (nets[0]);
      gboolean mends = sign_of (net - 2 * h.at[unsure] * v.at[unsure]) == t;

      for (int j = 0; j < 2; j++)
        {
          gboolean learns = is_wrong && (is_mrii ? j == unsure && mends : t > 0 ? j == unsure : h.at[j] > 0);
          double delta = is_mrii ? note (self, (-h.at[j] - nets[j]) / dot (self, &x, &x)) : t - nets[j];

          learn (self, &w[j], &x, learns ? delta : 0, hidden_weights[j], hidden_biases[j]);
        }
      if (is_mrii)
        learn (self, &v, &h, is_wrong && !mends ? note (self, (t - net) / 3) : 0, "v", "b");
    }
}

/* The coefficients are read off the worksheet's table, as printed. */
static void
work_gmdh (Student *self)
{
  static const int pairs[][2] = { { 0, 1 }, { 0, 2 }, { 1, 2 } };
  const Rows *rows = &self->exercise->rows;

  for (size_t i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      const TraceCell *cells =
          (const TraceCell *) ((TraceRow *) self->exercise->trace->rows->pdata[i])->cells->data + 3;
      double sum = 0;

      for (size_t row = 3; row < rows->n_rows; row += 4)
        {
          double a = rows->inputs[row][pairs[i][0]], b = rows->inputs[row][pairs[i][1]], y = 0;
          double factors[][2] = { { 1, 1 }, { a, 1 }, { b, 1 }, { a, b }, { a, a }, { b, b } };

          for (size_t term = 0; term < G_N_ELEMENTS (factors); term++)
            y += times (self, four_decimals (cells[term].number), factors[term][0], factors[term][1]);
          y = write_down (self, y, "x%dx%d.y%zu", pairs[i][0] + 1, pairs[i][1] + 1, row + 1);
          sum += note (self, (rows->targets[row] - y) * (rows->targets[row] - y));
        }
      write_down (self, sum / 3, "x%dx%d.score", pairs[i][0] + 1, pairs[i][1] + 1);
    }
}

/* The counts are whole numbers, so this student is told them. */
static void
work_hamming (Student *self)
{
  double a[3];

  for (int j = 0; j < 3; j++)
    a[j] = write_down (self, problem_question (self->problem, j)->quantity.value, "a%d", j + 1);
  for (guint round = 1; round < self->problem->questions->len / 3; round++)
    {
      double total = a[0] + a[1] + a[2];

      for (int j = 0; j < 3; j++)
        a[j] = write_down (self, fmax (0, a[j] - note (self, setting (self, "epsilon") * (total - a[j]))),
                           "round%u.a%d", round, j + 1);
    }
}

typedef struct
{
  const char *order;
  void (*work) (Student *self);
} Course;

static void
mark (const Course *course, Student student)
{
  guint count = student.problem->questions->len;
  g_autofree Verdict *verdicts = g_new (Verdict, count);
  g_autofree char **answers = student.answers = g_new0 (char *, count);

  course->work (&student);
  problem_judge (student.problem, (const char *const *) answers, verdicts);
  for (int i = 0; i < (int) count; i++)
    {
      const Term *question = problem_question (student.problem, i);
      VerdictKind kind = verdicts[i].kind;
      gboolean is_fair = i == student.blunder  ? kind == VERDICT_WRONG
                         : student.blunder < 0 ? kind == VERDICT_RIGHT
                                               : kind >= VERDICT_FOLLOWS;

      if (question->n_options == 0 && !is_fair)
        g_error ("Variant %zu, habit %d, %s: %s for %.6f gets verdict %d", student.exercise->variant, student.habit,
                 question->id, answers[i], question->quantity.value, kind);
      g_free (answers[i]);
    }
}

static void
test_honest_work_gets_its_marks (gconstpointer data)
{
  const Course *course = data;
  g_auto (GStrv) words = g_strsplit_set (course->order, ",=", -1);
  g_autoptr (Settings) options = settings_new ();

  for (size_t i = 0; words[i] != NULL; i += 2)
    settings_set (options, words[i], words[i + 1]);

  const char *source = settings_get (options, "data");
  g_autoptr (Setup) setup = source != NULL ? setup_load (source, options, NULL, NULL) : NULL;
  ExerciseOrder order = { algorithm_find (words[1], NULL), setup != NULL ? setup->dataset : NULL, options, N_VARIANTS };
  g_autoptr (GPtrArray) exercises = exercises_make (&order, NULL, NULL, NULL);

  for (guint i = 0; i < N_VARIANTS; i++)
    {
      g_autoptr (Problem) problem = problem_new (exercises->pdata[i], NULL);

      g_assert_nonnull (problem);
      for (Habit habit = 0; habit < N_HABITS; habit++)
        mark (course, (Student){ exercises->pdata[i], problem, habit, -1 });

      /* Madaline's student leaves the choices blank, which after a blunder could be either. */
      if (course->work != work_madaline)
        mark (course,
              (Student){ exercises->pdata[i], problem, i % N_HABITS, (int) (i % (problem->questions->len - 1)) });
      for (guint q = 0; q < problem->questions->len && source == NULL; q++)
        g_assert_cmpfloat (problem_question (problem, q)->doubt, <, 0.002);
    }
}

int
main (int argc, char **argv)
{
  static const Course courses[] = {
    { "algorithm=perceptron", work_perceptron },
    { "algorithm=perceptron,data=builtin:iris,rate=0.333", work_perceptron },
    { "algorithm=adaline", work_adaline },
    { "algorithm=adaline,data=builtin:concrete", work_adaline },
    { "algorithm=madaline", work_madaline },
    { "algorithm=madaline,rule=mrii", work_madaline },
    { "algorithm=backprop", work_backprop },
    { "algorithm=backprop,data=builtin:iris,rate=2", work_backprop },
    { "algorithm=gmdh", work_gmdh },
    { "algorithm=gmdh,data=builtin:concrete", work_gmdh },
    { "algorithm=hamming,epsilon=0.123", work_hamming },
  };

  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (courses); i++)
    {
      g_autofree char *name = g_strconcat ("/pencils/honest-work-gets-its-marks/", courses[i].order, NULL);

      g_test_add_data_func (name, &courses[i], test_honest_work_gets_its_marks);
    }
  return g_test_run ();
}
