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
  { "prototypes", "a,b,kind\n1.5,2,cat\n3,1.2,dog\n5,7,eel", "iit", "cat,dog,eel" },
  { "prototypes-by-position", "a,b,kind\n1.5,2,cat\n3,1.2,dog\n5,7,eel", "it-", "regression", "roles=position" },
  { "names-after-a-price", "a,price,shop\n1.5,2,k\n3,1.2,l\n5,7,m", "it-", "regression" },
  { "name-in-single-quotes", "'a b','c'\n1.5,2\n3,1.2\n5,7", "it", "regression", "target=c" },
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
  { "one-class", "a,y\n1,p\n2,p", "it", "two classes are needed", "target=y" },
  { "named-target", "target,a,b\n", "tii", "0,1", NULL, "0,@.5,1.@\n1,2.@,3\n" },
  { "named-in-czech", "Třída,a,b\n", "tii", "p,q", NULL, "p,@.5,1.@\nq,2.@,3\n" },
  { "named-in-russian", "a,ДИАГНОЗ,b\n", "iti", "p,q", NULL, "@.5,p,1.@\n2.@,q,3\n" },
  { "named-with-a-filler", "ClassName,a,b\n", "tii", "p,q", NULL, "p,@.5,1.@\nq,2.@,3\n" },
  { "name-of-something-else", "passenger class,a,b\n", "iit", "regression", NULL, "p,@.5,1.@\nq,2.@,3\n" },
  { "label-that-names-rows", "label,a,b\n", "-it", "regression", NULL, "k@,@.5,1.@\n" },
  { "name-yields-to-the-format", "class,cC#a,b\n", "iti", "regression", NULL, "p,@.5,1.@\nq,2.@,3\n" },
  { "name-yields-to-the-task", "class,a,b\n", "iit", "regression", "task=regression", "p,@.5,1.@\nq,2.@,3\n" },
  { "name-by-position", "target,a,b\n", "iit", "regression", "roles=position", "0,@.5,1.@\n1,2.@,3\n" },
  { "coordinate-y", "x,y,z\n", "iit", "regression", NULL, "@.5,1.@,2.@\n" },
  { "conflict", "Class,a,Survived\n", "iit", "no,yes", NULL, "p,@.5,no\nq,2.@,yes\n" },
  { "conflict-with-yes-or-no", "class,a,b\n", "iit", "no,yes", NULL, "p,@.5,no\nq,2.@,yes\n" },
  { "a-row-of-yes-or-no", "class,a,b,c\n", "tiii", "p,q", NULL, "p,y,n,n\nq,n,y,y\n" },
  { "target-beats-yes-or-no", "target,a,b\n", "tii", "p,q", NULL, "p,@.5,no\nq,2.@,yes\n" },
  { "constant-is-no-target", "a,y,unit\n", "it-", "regression", NULL, "@.5,1.@,kg\n" },
  { "calendar-is-no-target", "a,b,Month,Day\n", "itii", "regression", NULL, "1.@,2.@,5,@\n3.@,4.@,6,@\n" },
  { "yes-or-no-before-a-year", "species,a,sex,year\n", "tiii", "p,q", NULL, "p,1.@,m,2007\nq,2.@,f,2008\n" },
  { "numbered-run", "party,V1,V2,V3\n", "tiii", "p,q", NULL, "p,y,n,n\nq,n,y,y\n" },
  { "short-run-may-close", "a,b,c,G1,G2,G3\n", "iiiiit", "regression", NULL, "1.@,2.@,3.@,4.@,5.@,6.@\n" },
  { "one-hot", "a,s,m,l\n", "ittt", "s,m,l", NULL, "@.5,1,0,0\n1.@,0,1,0\n2.@,0,0,1\n" },
  { "one-hot-pair", "a,b,s,l\n", "iitt", "s,l", NULL, "@.5,1,1,-1\n1.@,0,-1,1\n" },
  { "one-hot-chosen", "s,l,a\n", "tti", "s,l", "target=s,l task=classification", "1,0,@.5\n0,1,1.@\n" },
  { "one-hot-as-numbers", "a,s,l\n", "itt", "regression", "task=regression", "@.5,1,0\n1.@,0,1\n" },
  { "one-hot-inputs", "class,a,s,l\n", "iitt", "s,l", "input=class", "p,@.5,1,0\nq,1.@,0,1\n" },
  { "one-hot-after-a-name", "target,a,s,l\n", "tiii", "p,q", NULL, "p,@.5,1,0\nq,1.@,0,1\n" },
  { "two-on-is-not-one-hot", "a,s,m,l\n", "iiit", "0,1", NULL, "@.5,1,0,0\n1.@,0,1,1\n" },
  { "negation-is-not-one-hot", "a,b,c\n0,0,1\n0,1,0\n1,0,1\n1,1,0", "iit", "0,1" },
  { "numbered-outputs", "x1,x2,y1,y2\n", "iitt", "regression", NULL, "1.@,2.@,3.@,4.@\n" },
  { "counter-in-classes", "a,pupil,y\n1.5,1,p\n2,2,p\n1,3,p\n4,4,q\n3,5,q\n5,6,q", "i-t", "p,q" },
  { "counter-by-position", "a,pupil,y\n1.5,1,p\n2,2,p\n1,3,p\n4,4,q\n3,5,q\n5,6,q", "iit", "p,q", "roles=position" },
  { "counter-is-no-target", "a,b,row\n", "it-", "regression", NULL, "1.@,2.@,@\n" },
  { "counter-alone", "k,b\n", "it", "regression", NULL, "@,2.@\n" },
  { "counter-of-a-function", "k,a,b\n", "iit", "regression", NULL, "@,1.@,@.5\n" },
  { "counter-called-x", "x,a,y\n1,1.5,p\n2,2,p\n3,1,p\n4,4,q\n5,3,q\n6,5,q", "iit", "p,q" },
  { "identifier-that-seldom-repeats", "id,a,y\n", "-it", "p,q", NULL, "@,1.@,p\n@,2.@,q\n" },
  { "one-row", "a,b,c,d\n0.05,0.1,0.01,0.99", "iitt", "regression", "target=c,d" },
  { "one-row-one-target", "a,b,c\n0.05,0.1,0.01", "iit", "regression" },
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
    {
      g_autofree char *message = error_with_options (roles->problem);

      assert_contains (message, self->outcome);
    }
  else
    g_assert_cmpstr (classes, ==, self->outcome);
}

static Roles *
roles_of (const char *header, const char *repeated, size_t count, const char *options)
{
  g_autofree char *text = repeat_text (header, repeated, count);
  g_autoptr (Table) table = table_of (text, NULL);
  g_autoptr (Settings) settings = parse_options (options);

  return roles_new (table, settings, NULL, NULL);
}

static void
conflict_is_a_question (void)
{
  g_autoptr (Roles) asked = roles_of ("Class,a,Survived\n", "p,@.5,no\nq,2.@,yes\n", 8, NULL);
  g_autoptr (Roles) sure = roles_of ("Class,a,b\n", "p,@.5,1.@\nq,2.@,3\n", 8, NULL);
  g_autoptr (Roles) chosen = roles_of ("Class,a,Survived\n", "p,@.5,no\nq,2.@,yes\n", 8, "target=Survived");

  g_assert_true (asked->target_note->is_question);
  assert_notes (asked->notes, "The target is “Survived”");
  assert_notes (asked->notes, "--target Class");
  g_assert_false (sure->target_note->is_question);
  assert_notes (sure->notes, "--target b");
  assert_notes (chosen->notes, NULL);
}

static void
a_guess_is_called_one (void)
{
  g_autoptr (Roles) guessed = roles_of ("a,b,c\n", "1.@,2,@.5\n3,4.@,1\n", 20, NULL);
  g_autoptr (Roles) hinted = roles_of ("a,b,SalePrice\n", "1.@,2,@.5\n3,4.@,1\n", 20, NULL);
  g_autoptr (Table) table = table_of ("Loss,b,c\n1.5,2,3.5\n2,1,4\n7,3,1", NULL);

  assert_notes (guessed->notes, "it is the last usable column. [Predict “a”: --target a]");
  g_assert_false (guessed->target_note->is_question);
  assert_notes (hinted->notes, NULL);

  g_autoptr (Roles) grouped = roles_of ("weight,group\n", "1.@,p\n2.@,q\n", 20, NULL);
  assert_notes (grouped->notes, "--target weight");

  g_free (table->name);
  table->name = g_strdup ("loss.csv");

  g_autoptr (Roles) titled = roles_new (table, NULL, NULL, NULL);
  g_assert_cmpuint (titled->targets[0], ==, 2);
  g_assert_true (titled->target_note->is_question);
}

static void
copy_of_the_target_is_pointed_out (void)
{
  g_autoptr (Roles) numbers = roles_of ("a,b,y\n", "1.@,@.2,@.5\n2.5,@.1,@.7\n", 40, NULL);
  g_autoptr (Roles) words = roles_of ("a,b,alive,y\n", "1.@,p,no,0\n1.@,p,yes,1\n2.@,q,no,0\n2.@,q,yes,1\n", 20, NULL);
  g_autoptr (Roles) honest = roles_of ("a,b,y\n", "1.@,p,0\n1.@,p,1\n2.@,q,0\n2.@,q,1\n", 20, NULL);

  assert_notes (numbers->notes, "Input “b” nearly copies the target “y”");
  assert_notes (words->notes, "[Leave it out: --ignore alive]");
  g_assert_cmpuint (words->notes->len, ==, 1);
  assert_notes (honest->notes, NULL);
}

/* 37 is prime to 100, so its multiples are the rows' numbers in another order. */
static void
long_tables_lose_their_counters (void)
{
  g_autoptr (GString) text = g_string_new ("shuffled,rank,x,dose,y\n");

  for (int row = 0; row < 100; row++)
    g_string_append_printf (text, "%d,%d,%d,%d,%d.5\n", 500 + row * 37 % 100, 100 - row, row, 5 * row, row * row);

  g_autoptr (Roles) roles = roles_of (text->str, NULL, 0, NULL);
  for (size_t i = 0; i < 4; i++)
    g_assert_cmpint (roles->columns[i].role, ==, i < 2 ? ROLE_IGNORED : ROLE_INPUT);
  assert_notes (roles->notes, "[Use as an input: --input rank]");
}

static void
one_hot_columns_are_scored_in_other_files (void)
{
  g_autofree char *text = repeat_text ("a,s,m,l\n", "@.5,1,0,0\n1.@,0,1,0\n2.@,0,0,1\n", 4);
  g_autoptr (Dataset) learnt = dataset_of (text, NULL);
  g_autoptr (Table) table = table_of ("l,m,s,a\n1,0,0,5\n0,0,1,6\n1,1,0,7\n0,0,0,8", NULL);
  g_autoptr (Dataset) scored = dataset_new_with_pipeline (table, learnt->pipeline, NULL, NULL, NULL, NULL);

  g_assert_cmpuint (learnt->pipeline->n_features, ==, 1);
  for (size_t row = 0; row < 12; row++)
    g_assert_cmpuint (learnt->train->classes[row], ==, row % 3);
  g_assert_cmpuint (scored->train->n_rows, ==, 2);
  g_assert_cmpuint (scored->train->classes[0], ==, 2);
  g_assert_cmpuint (scored->train->classes[1], ==, 0);
}

static void
one_row_keeps_its_numbers (void)
{
  g_autoptr (Dataset) data = dataset_of ("x1,x2,y1,y2\n0.05,0.1,0.01,0.99", NULL);

  g_assert_cmpfloat (data->train->inputs[0], ==, 0.05);
  g_assert_cmpfloat (data->train->inputs[1], ==, 0.1);
  g_assert_cmpfloat (data->train->targets[0], ==, 0.01);
  g_assert_cmpfloat (data->train->targets[1], ==, 0.99);
}

static void
targets_are_added_and_taken_away (void)
{
  g_autoptr (Roles) one = roles_of ("a,b,c,d\n", "1.@,2.@,3.@,4.@\n", 4, NULL);
  g_autoptr (Roles) two = roles_of ("a,b,y1,y2\n", "1.@,2.@,3.@,4.@\n", 4, NULL);
  g_autoptr (Settings) added = settings_new (), taken = settings_new ();

  roles_add_target (one, 1, added);
  g_assert_cmpstr (settings_get (added, "target"), ==, "b,d");
  roles_assign (two, 3, ROLE_IGNORED, taken);
  g_assert_cmpstr (settings_get (taken, "target"), ==, "y1");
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
  g_test_add_func ("/roles/conflict-is-a-question", conflict_is_a_question);
  g_test_add_func ("/roles/a-guess-is-called-one", a_guess_is_called_one);
  g_test_add_func ("/roles/copy-of-the-target-is-pointed-out", copy_of_the_target_is_pointed_out);
  g_test_add_func ("/roles/long-tables-lose-their-counters", long_tables_lose_their_counters);
  g_test_add_func ("/roles/one-hot-columns-are-scored-in-other-files", one_hot_columns_are_scored_in_other_files);
  g_test_add_func ("/roles/one-row-keeps-its-numbers", one_row_keeps_its_numbers);
  g_test_add_func ("/roles/targets-are-added-and-taken-away", targets_are_added_and_taken_away);
  g_test_add_func ("/roles/assigning-a-target-replaces-the-old-one", assigning_a_target_replaces_the_old_one);
  g_test_add_func ("/roles/summary-counts-every-cell", summary_counts_every_cell);
  return g_test_run ();
}
