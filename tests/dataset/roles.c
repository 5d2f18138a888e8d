#include "examples.h"

typedef struct
{
  const char *name;
  const char *file;
  const char *roles;   /* a letter for each column: i for an input, t for a target, - when ignored */
  const char *outcome; /* the classes with commas between, "regression", or part of the problem */
  const char *options;
  const char *repeated; /* added to the file 24 times, as repeat_text() does */
} RoleCase;

static const RoleCase cases[] = {
  { "last-is-the-target", "a,b,y\n1,2,p\n3,5,q", "iit", "p,q" },
  { "last-usable-is-the-target", "a,y,id,d\n1,p,1,2024-01-01\n3,q,2,2024-01-02", "it--", "p,q" },
  { "constant", "a,b,y\n7,2,p\n7,5,q", "-it", "p,q" },
  { "constant-unscaled", "a,b,y\n7,2,p\n7,5,q", "iit", "p,q", "scale=none" },
  { "constant-in-a-pattern-table", "a,b,y\n1,-1,p\n1,1,q", "iit", "p,q" },
  { "constant-in-a-grid", "r1c1,r1c2,y\n7,2,p\n7,5,q", "iit", "p,q" },
  { "half-missing", "a,b,y\n1,1,p\n2,2,q\n,3,p\n,4,q", "iit", "p,q" },
  { "over-half-missing", "a,b,y\n1,1,p\n2,2,q\n,3,p\n,4,q\n,5,q", "-it", "p,q" },
  { "many-labels", "a,b,y\nk1,1,q\n", "-it", "p,q", NULL, "k@,@,p\n" },
  { "many-labels-chosen", "a,b,y\nk1,1,q\n", "iit", "p,q", "input=a", "k@,@,p\n" },
  { "never-repeats", "a,b,y\nk,1,p\nl,2,q\nm,4,p", "-it", "p,q" },
  { "never-repeats-alone", "a,y\nk,p\nl,q\nm,p", "it", "p,q" },
  { "identifiers", "id,No.,№,#,userId,user_id,,x,y\n2,1,1,1,1,1,1,1,p\n1,2,2,2,2,2,2,2,q", "-------it", "p,q" },
  { "identifier-that-repeats", "id,y\n1,p\n1,q\n2,q", "it", "p,q" },
  { "names-are-no-target", "a,b,y,name\n", "iit-", "regression", NULL, "@,@.5,@.25,k@\n" },
  { "pattern-names-are-the-target", "a,b,name\n0,1,A\n1,0,B\n1,1,C", "iit", "A,B,C" },
  { "pattern-numbers-are-classes", "a,b,y\n0,1,1\n1,0,2\n1,1,3", "iit", "1,2,3" },
  { "two-numbers-are-classes", "a,y\n1,0.5\n2,10", "it", "0.5,10" },
  { "three-rows-a-class", "a,y\n", "it", "1,2,10", NULL, "@,10\n@,2\n@,1\n" },
  { "too-few-rows-a-class", "a,y\n5,1\n6,2\n7,3\n8,3", "it", "regression" },
  { "chosen-task", "a,y\n1,0\n2,1", "it", "regression", "task=regression" },
  { "several-targets", "a,y,z\n1,2,3\n2,1,4", "itt", "regression", "target=Y,3" },
  { "chosen-roles", "a,b,c\np,1,3\nq,2,4", "t-i", "p,q", "target=a ignore=2" },
  { "declared-by-orange", "cD#y,m#a,b\n1,2,3\n2,3,4", "t-i", "1,2" },
  { "declared-by-arff",
    "@relation r\n@attribute class {p,q}\n@attribute d date yyyyMMdd\n@attribute a real\n@data\np,20240101,1\n"
    "q,20240102,2",
    "t-i", "p,q" },
  { "lags", "year,y\n", "-t", "regression", "lags=2", "@,@.5\n" },
  { "one-class", "a,y\n1,p\n2,p", "it", "two classes are needed" },
  { "dates-are-no-target", "a,d\n1,2024-01-01\n2,2024-01-02", "it", "--target", "target=d" },
  { "text-is-no-regression", "a,y\n1,p\n2,q", "it", "does not hold numbers", "task=regression" },
  { "no-inputs", "y\n1\n2\n4", "t", "--lags" },
  { "unknown-column", "a,y\n1,p\n2,q", "it", "no column “z”", "target=z" },
  { "bad-cell", "a,b,y\n1,1,p\nx,2,q\n3,3,p", "iit", "line 3, column “a”" },
  { "bad-cell-left-out", "a,b,y\n1,1,p\nx,2,q\n3,3,p", "-it", "p,q", "ignore=a" },
};

static void
check_roles (gconstpointer data)
{
  const RoleCase *self = data;
  g_autofree char *text = repeat_text (self->file, self->repeated, self->repeated != NULL ? 24 : 0);
  g_autoptr (Table) table = table_of (text, NULL);
  g_autoptr (Settings) settings = parse_options (self->options);
  g_autoptr (Roles) roles = roles_new (table, settings, NULL, NULL);
  g_autofree char *letters = g_malloc0 (table->n_columns + 1);
  g_autofree char *classes = roles->classes != NULL ? g_strjoinv (",", roles->classes) : g_strdup ("regression");

  for (size_t i = 0; i < table->n_columns; i++)
    {
      letters[i] = "it-"[roles->columns[i].role];
      g_assert_true ((roles->columns[i].reason != NULL) == (roles->columns[i].role == ROLE_IGNORED));
    }
  g_assert_cmpstr (letters, ==, self->roles);
  if (roles->problem != NULL)
    assert_contains (roles->problem->message, self->outcome);
  else
    g_assert_cmpstr (classes, ==, self->outcome);
}

static void
likelier_target_is_pointed_out (void)
{
  g_autoptr (Dataset) guessed = dataset_of ("class,a,b\np,1,2\np,2,3\nq,3,5", NULL);
  g_autoptr (Dataset) chosen = dataset_of ("class,a,b\np,1,2\np,2,3\nq,3,5", "target=b");

  assert_notes (guessed->notes, "If “class” is the one to predict");
  assert_notes (chosen->notes, NULL);
}

static void
assigning_a_target_replaces_the_old_one (void)
{
  g_autoptr (Table) table = table_of ("a;b, c;y\n1;2;3\n4;5;7", NULL);
  g_autoptr (Settings) settings = parse_options ("target=a ignore=2");
  g_autoptr (Roles) roles = roles_new (table, settings, NULL, NULL);

  roles_assign (roles, 1, ROLE_TARGET, settings);
  g_assert_cmpstr (settings_get (settings, "target"), ==, "#2");
  g_assert_null (settings_get (settings, "ignore"));
}

static void
summary_counts_every_cell (void)
{
  g_autofree char *text = repeat_text ("a,y\n,p\n", "@,q\n", 32);
  g_autoptr (Table) table = table_of (text, NULL);
  g_autoptr (Roles) roles = roles_new (table, NULL, NULL, NULL);
  const ColumnSummary *summary = &roles->columns[0].summary;

  g_assert_cmpuint (summary->n_missing, ==, 1);
  g_assert_cmpfloat (summary->mean, ==, 16.5);
  for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++)
    g_assert_cmpuint (summary->bins[bin], ==, 2);
  g_assert_cmpuint (roles->columns[1].summary.bins[1], ==, 32);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/roles/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], check_roles);
    }
  g_test_add_func ("/roles/likelier-target-is-pointed-out", likelier_target_is_pointed_out);
  g_test_add_func ("/roles/assigning-a-target-replaces-the-old-one", assigning_a_target_replaces_the_old_one);
  g_test_add_func ("/roles/summary-counts-every-cell", summary_counts_every_cell);
  return g_test_run ();
}
