/* Making a table by hand, and taking it back. */
#include "dataset/table/table-edit-shapes.h"

#include "dataset/prepare/dataset.h"
#include "dataset/table/builtin.h"

#include <math.h>

static void
assert_csv (const Draft *draft, const char *expected)
{
  g_autoptr (GString) csv = draft_to_csv (draft);

  g_assert_cmpstr (csv->str, ==, expected);
}

static Draft *
draft_of (const char *source, const Settings *settings, GError **error)
{
  g_autoptr (Table) table = table_read_source (source, settings, NULL, NULL);
  g_autoptr (Dataset) dataset = dataset_new (table, settings, NULL, NULL);

  return draft_from_table (table, dataset->pipeline, settings, error);
}

static Draft *
small_draft (void)
{
  Draft *draft = draft_new ("small", (const char *[]){ "a", "b", "y", NULL });

  g_assert_true (draft_paste (draft, 1, 0, "1\t2\tp\n3\t4\tq\n", NULL));
  return draft;
}

static void
test_typed_cells_come_back_as_typed (void)
{
  static const char *const labels[] = { "#1", "=SUM(A1)", "a, \"b\"", "NA", "aa", "AA", "<b>&x" };
  g_autoptr (Draft) draft = draft_new ("typed", (const char *[]){ "word", "x", NULL });

  for (size_t i = 0; i < G_N_ELEMENTS (labels); i++)
    draft_set_cell (draft, i + 1, 0, labels[i]);
  draft_set_cell (draft, 1, 1, " −1,5 ");
  draft_set_cell (draft, 2, 1, "1.234");

  g_autoptr (Table) table = draft_to_table (draft, NULL, NULL);
  g_assert_cmpuint (table->n_rows, ==, G_N_ELEMENTS (labels));
  for (size_t i = 0; i < G_N_ELEMENTS (labels); i++)
    g_assert_cmpstr (table->columns[0].labels[table->columns[0].codes[i]], ==, labels[i]);
  g_assert_cmpfloat (table->columns[1].numbers[0], ==, -1.5);
  g_assert_cmpfloat (table->columns[1].numbers[1], ==, 1.234);
  g_assert_true (isnan (table->columns[1].numbers[2]));
}

static void
test_a_table_survives_being_a_draft (void)
{
  g_autoptr (Settings) settings = settings_new_with ("target", "2", "ignore", "3", NULL);
  g_autoptr (Table) original = table_read_source ("builtin:penguins", NULL, NULL, NULL);
  g_autoptr (Draft) draft = draft_of ("builtin:penguins", settings, NULL);
  g_autoptr (Table) table = draft_to_table (draft, NULL, NULL);
  g_autoptr (GString) before = table_to_csv (original), after = table_to_csv (table);
  g_autoptr (Roles) roles = roles_new (table, NULL, NULL, NULL);

  g_assert_cmpstr (before->str, ==, after->str);
  g_assert_cmpint (roles->columns[1].role, ==, ROLE_TARGET);
  g_assert_cmpint (roles->columns[2].role, ==, ROLE_IGNORED);
}

static void
test_words_among_numbers_stay_only_where_they_were (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static ("x,y\n1,p\n2,q\n1,p\nmore,q\n", 23);
  g_autoptr (Settings) settings = settings_new_with ("labels", "exact", NULL);
  g_autoptr (Table) original = table_read_bytes (bytes, "mixed", settings, NULL, NULL);
  g_autoptr (Dataset) dataset = dataset_new (original, settings, NULL, NULL);
  g_autoptr (Draft) mixed = draft_from_table (original, dataset->pipeline, settings, NULL);
  g_autoptr (Draft) slipped = draft_of ("builtin:iris", NULL, NULL);

  draft_set_cell (slipped, 5, 0, "more");

  g_autoptr (Table) kept = draft_to_table (mixed, NULL, NULL), refused = draft_to_table (slipped, NULL, NULL);
  g_assert_null (kept->columns[0].problem);
  g_assert_cmpuint (kept->columns[0].n_labels, ==, 3);
  g_assert_nonnull (refused->columns[0].problem);
}

static void
test_large_tables_are_refused (void)
{
  g_autoptr (Settings) settings = settings_new_with ("points", "10001", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (draft_of ("builtin:moons", settings, &error));
  g_assert_nonnull (strstr (error->message, "10000 rows"));
}

static void
test_rows_and_columns_come_and_go (void)
{
  g_autoptr (Draft) draft = small_draft ();

  g_assert_cmpuint (draft_add_input (draft), ==, 2);
  draft_set_cell (draft, DRAFT_HEADER, 0, " ");
  draft_set_cell (draft, 3, 0, "");
  assert_csv (draft, "a,b,x3,y\n1,2,,p\n3,4,,q\n");
  draft_remove_row (draft, DRAFT_HEADER);
  draft_remove_row (draft, 1);
  for (int i = 0; i < 3; i++)
    draft_remove_column (draft, 0);
  assert_csv (draft, "x3,y\n,q\n");
  g_assert_cmpint (draft_declared (draft, 1), ==, DECLARED_TARGET);
}

static void
test_pasted_cells_follow_the_readers_rules (void)
{
  g_autoptr (Draft) draft = small_draft ();

  g_assert_true (draft_paste (draft, 2, 1, "1 000,5\tr\r\n5%\ts\r\n", NULL));
  assert_csv (draft, "a,b,y\n1,2,p\n3,1000.5,r\n,0.05,s\n");
  g_assert_true (draft_paste (draft, 1, 0, "1,5\n2,5\n", NULL));
  assert_csv (draft, "a,b,y\n1.5,2,p\n2.5,1000.5,r\n,0.05,s\n");
}

static void
test_a_wide_paste_keeps_the_target_last (void)
{
  g_autoptr (Draft) draft = small_draft ();

  g_assert_true (draft_paste (draft, DRAFT_HEADER, 0, "k\tl\tm\tn\n5\t6\t7\tu\n8\t9\t0\tv\n", NULL));
  assert_csv (draft, "k,l,m,n\n5,6,7,u\n8,9,0,v\n");
  g_assert_cmpint (draft_declared (draft, 2), ==, DECLARED_INPUT);
  g_assert_cmpint (draft_declared (draft, 3), ==, DECLARED_TARGET);
}

static void
test_a_bad_paste_changes_nothing (void)
{
  g_autoptr (Draft) draft = small_draft ();
  g_autoptr (GError) error = NULL;

  g_assert_false (draft_paste (draft, 1, 0, "5\n6\nabout 7\n8\n", &error));
  g_assert_nonnull (strstr (error->message, "about 7"));
  assert_csv (draft, "a,b,y\n1,2,p\n3,4,q\n");
}

static void
test_points_are_drawn_and_erased (void)
{
  g_autoptr (Draft) draft = draft_new_plane (TRUE);
  DraftPlane plane;

  g_assert_true (draft_find_plane (draft, &plane));
  draft_add_point (draft, &plane, (double[]){ -0.0, 0.5 }, "A");
  draft_add_point (draft, &plane, (double[]){ 0.3, 0.5 }, "B");
  draft_add_point (draft, &plane, (double[]){ 0.3, 0.8 }, "B");
  draft_erase_points (draft, &plane, (double[]){ 0.3, 0.7 }, (double[]){ 0.1, 0.25 });
  assert_csv (draft, "x1,x2,class\n0,0.5,A\n");
}

static void
test_only_planes_and_patterns_are_drawn (void)
{
  g_autoptr (Draft) iris = draft_of ("builtin:iris", NULL, NULL), digits = draft_of ("builtin:digits", NULL, NULL);
  g_autoptr (Draft) curve = draft_of ("builtin:curve", NULL, NULL), letters = draft_of ("builtin:letters", NULL, NULL);
  DraftPlane plane;

  g_assert_false (draft_find_plane (iris, &plane));
  g_assert_true (draft_find_plane (curve, &plane) && !plane.has_classes);
  g_assert_cmpuint (draft_pattern_width (iris), ==, 0);
  g_assert_cmpuint (draft_pattern_width (digits), ==, 0);
  g_assert_cmpuint (draft_pattern_width (letters), ==, 5);
}

static void
test_new_classes_go_on_from_the_old (void)
{
  g_autoptr (Draft) numbered = draft_of ("builtin:xor", NULL, NULL), empty = draft_new_plane (TRUE);
  g_autoptr (GPtrArray) numbers = draft_list_classes (numbered, 2, 3), letters = draft_list_classes (empty, 2, 2);

  g_assert_cmpstr (numbers->pdata[2], ==, "2");
  g_assert_cmpstr (letters->pdata[0], ==, "A");
  g_assert_cmpstr (letters->pdata[1], ==, "B");
}

static void
test_patterns_keep_their_corner_when_resized (void)
{
  g_autoptr (Draft) draft = draft_new_patterns (2, 3, 2);

  draft_switch_cell (draft, 1, 3, TRUE);
  draft_switch_cell (draft, 2, 0, TRUE);

  g_autoptr (Draft) resized = draft_resize_patterns (draft, 3, 2);
  g_autoptr (Table) table = draft_to_table (resized, NULL, NULL);
  assert_csv (resized, "r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,pattern\n0,0,0,0,1,0,A\n1,0,0,0,0,0,B\n");
  g_assert_cmpuint (table->grid_width, ==, 3);
}

static void
change_at_random (Draft *draft, GRand *random, int step)
{
  size_t row = g_rand_int_range (random, 1, (int) draft_n_rows (draft) + 2);
  size_t column = g_rand_int_range (random, 0, (int) draft_n_columns (draft));
  g_autofree char *text = g_strdup_printf ("%d", step);
  int kind = g_rand_int_range (random, 0, 8);

  if (kind == 0)
    draft_remove_row (draft, row);
  else if (kind == 1)
    draft_add_input (draft);
  else if (kind == 2)
    draft_remove_column (draft, column);
  else
    draft_set_cell (draft, row, column, text);
}

/* The drafts share rows, so the model is a list of their texts. */
static void
test_undo_gives_back_every_earlier_draft (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (DraftHistory) history = draft_history_new ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  int present = -1;

  for (int step = 0; step < 2000; step++)
    {
      int move = present >= 0 ? g_rand_int_range (random, -1, 3) : 0;
      g_autoptr (Draft) draft = present >= 0 ? draft_copy (draft_history_present (history)) : small_draft ();

      if (ABS (move) == 1)
        {
          draft_history_move (history, move);
          present = CLAMP (present + move, 0, (int) texts->len - 1);
        }
      else
        {
          change_at_random (draft, random, step);
          if (draft_history_push (history, draft, move == 2))
            {
              present += move != 2;
              g_ptr_array_set_size (texts, present);
              g_ptr_array_add (texts, g_string_free (draft_to_csv (draft), FALSE));
            }
        }
      assert_csv (draft_history_present (history), texts->pdata[present]);
    }
}

static void
test_a_typed_exercise_has_two_targets (void)
{
  g_autoptr (Draft) draft = draft_new ("exercise", (const char *[]){ "x1", "y", NULL });
  const char *const cells[] = { "0.05", "0.1", "0.01", "0.99" };

  g_assert_cmpuint (draft_add_target (draft), ==, 2);
  g_assert_cmpuint (draft_add_input (draft), ==, 1);
  for (size_t i = 0; i < G_N_ELEMENTS (cells); i++)
    draft_set_cell (draft, 1, i, cells[i]);

  g_autoptr (GString) csv = draft_to_csv (draft);
  g_autoptr (Table) table = draft_to_table (draft, NULL, NULL);
  g_autoptr (Roles) roles = roles_new (table, NULL, NULL, NULL);
  g_assert_cmpstr (csv->str, ==, "x1,x2,y1,y2\n0.05,0.1,0.01,0.99\n");
  g_assert_no_error (roles->problem);
  g_assert_cmpuint (roles->n_targets, ==, 2);
  g_assert_null (roles->classes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table-edit/typed-cells-come-back-as-typed", test_typed_cells_come_back_as_typed);
  g_test_add_func ("/table-edit/a-table-survives-being-a-draft", test_a_table_survives_being_a_draft);
  g_test_add_func ("/table-edit/words-among-numbers-stay-only-where-they-were",
                   test_words_among_numbers_stay_only_where_they_were);
  g_test_add_func ("/table-edit/large-tables-are-refused", test_large_tables_are_refused);
  g_test_add_func ("/table-edit/rows-and-columns-come-and-go", test_rows_and_columns_come_and_go);
  g_test_add_func ("/table-edit/pasted-cells-follow-the-readers-rules", test_pasted_cells_follow_the_readers_rules);
  g_test_add_func ("/table-edit/a-wide-paste-keeps-the-target-last", test_a_wide_paste_keeps_the_target_last);
  g_test_add_func ("/table-edit/a-bad-paste-changes-nothing", test_a_bad_paste_changes_nothing);
  g_test_add_func ("/table-edit/points-are-drawn-and-erased", test_points_are_drawn_and_erased);
  g_test_add_func ("/table-edit/only-planes-and-patterns-are-drawn", test_only_planes_and_patterns_are_drawn);
  g_test_add_func ("/table-edit/new-classes-go-on-from-the-old", test_new_classes_go_on_from_the_old);
  g_test_add_func ("/table-edit/patterns-keep-their-corner-when-resized", test_patterns_keep_their_corner_when_resized);
  g_test_add_func ("/table-edit/undo-gives-back-every-earlier-draft", test_undo_gives_back_every_earlier_draft);
  g_test_add_func ("/table-edit/a-typed-exercise-has-two-targets", test_a_typed_exercise_has_two_targets);
  return g_test_run ();
}
