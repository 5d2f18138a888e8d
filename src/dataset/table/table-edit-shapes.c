#include "dataset/table/table-edit-shapes.h"

#include "core/number-text.h"

#include <math.h>

#define MIN_PATTERN_CELLS 4

static gboolean
holds_numbers (const Draft *self, size_t column)
{
  double number;

  for (size_t row = 1; row <= draft_n_rows (self); row++)
    if (draft_cell (self, row, column)[0] != '\0' && !number_parse (draft_cell (self, row, column), &number))
      return FALSE;
  return TRUE;
}

Draft *
draft_new_plane (gboolean has_classes)
{
  if (!has_classes)
    return draft_new (_ ("Drawn curve"), (const char *[]){ "x", "y", NULL });
  /* Translators: the name of the column that holds each point's class. */
  return draft_new (_ ("Drawn points"), (const char *[]){ "x1", "x2", C_ ("column", "class"), NULL });
}

gboolean
draft_find_plane (const Draft *self, DraftPlane *plane)
{
  size_t n_inputs = 0, n_targets = 0;

  for (size_t i = 0; i < draft_n_columns (self); i++)
    if (draft_declared (self, i) == DECLARED_INPUT && n_inputs++ < 2)
      plane->columns[n_inputs - 1] = i;
    else if (draft_declared (self, i) == DECLARED_TARGET && n_targets++ == 0)
      plane->class_column = i;
  if (n_targets != 1 || n_inputs == 0 || n_inputs > 2)
    return FALSE;

  g_autoptr (GPtrArray) classes = draft_list_classes (self, plane->class_column, 0);
  plane->has_classes = n_inputs == 2;
  if (!plane->has_classes)
    plane->columns[1] = plane->class_column;
  return holds_numbers (self, plane->columns[0]) && holds_numbers (self, plane->columns[1])
         && (!plane->has_classes || classes->len <= MAX_DRAWN_CLASSES);
}

gboolean
draft_get_point (const Draft *self, const DraftPlane *plane, size_t row, double point[2])
{
  return number_parse (draft_cell (self, row, plane->columns[0]), &point[0])
         && number_parse (draft_cell (self, row, plane->columns[1]), &point[1]);
}

void
draft_add_point (Draft *self, const DraftPlane *plane, const double point[2], const char *class_name)
{
  size_t row = draft_n_rows (self) + 1;

  /* Adding zero turns −0 into 0. */
  for (size_t axis = 0; axis < 2; axis++)
    draft_set_cell (self, row, plane->columns[axis], number_exact (point[axis] + 0.0).text);
  if (plane->has_classes)
    draft_set_cell (self, row, plane->class_column, class_name);
}

void
draft_erase_points (Draft *self, const DraftPlane *plane, const double centre[2], const double radii[2])
{
  double point[2];

  for (size_t row = draft_n_rows (self); row > 0; row--)
    if (draft_get_point (self, plane, row, point)
        && hypot ((point[0] - centre[0]) / radii[0], (point[1] - centre[1]) / radii[1]) <= 1)
      draft_remove_row (self, row);
}

static int
compare_names (gconstpointer one, gconstpointer other, gpointer are_numbers)
{
  const char *a = *(char *const *) one, *b = *(char *const *) other;
  double difference = g_ascii_strtod (a, NULL) - g_ascii_strtod (b, NULL);

  return GPOINTER_TO_INT (are_numbers) ? (difference > 0) - (difference < 0) : strcmp (a, b);
}

static gboolean
has_name (GPtrArray *names, const char *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

/* Numbered classes go on with numbers, and others with letters. */
static char *
next_name (GPtrArray *names, gboolean are_numbers)
{
  for (guint i = 0;; i++)
    {
      g_autofree char *name = are_numbers ? g_strdup_printf ("%u", names->len + i)
                              : i < 26    ? g_strdup_printf ("%c", 'A' + i)
                                          : g_strdup_printf ("%c%u", 'A' + i % 26, i / 26 + 1);

      if (!has_name (names, name))
        return g_steal_pointer (&name);
    }
}

static GPtrArray *
distinct_names (const Draft *self, size_t column)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (size_t row = 1; row <= draft_n_rows (self) && names->len <= MAX_DRAWN_PATTERNS; row++)
    if (draft_cell (self, row, column)[0] != '\0' && !has_name (names, draft_cell (self, row, column)))
      g_ptr_array_add (names, g_strdup (draft_cell (self, row, column)));
  return names;
}

GPtrArray *
draft_list_classes (const Draft *self, size_t column, size_t at_least)
{
  GPtrArray *names = distinct_names (self, column);
  gboolean are_numbers = names->len > 0 && holds_numbers (self, column);

  while (names->len < at_least)
    g_ptr_array_add (names, next_name (names, are_numbers));
  g_ptr_array_sort_with_data (names, compare_names, GINT_TO_POINTER (are_numbers));
  return names;
}

static size_t
count_cells (const Draft *self)
{
  return draft_n_columns (self) - 1;
}

static Draft *
grid_new (const char *name, size_t width, size_t height, const char *target)
{
  g_auto (GStrv) names = g_new0 (char *, width *height + 2);

  for (size_t i = 0; i < width * height; i++)
    names[i] = g_strdup_printf ("r%zuc%zu", i / width + 1, i % width + 1);
  names[width * height] = g_strdup (target);

  Draft *self = draft_new (name, (const char *const *) names);
  self->grid_width = width;
  return self;
}

Draft *
draft_new_patterns (size_t width, size_t height, size_t n_patterns)
{
  /* Translators: the name of the column that holds each pattern's name. */
  Draft *self = grid_new (_ ("Drawn patterns"), width, height, C_ ("column", "pattern"));

  for (size_t i = 0; i < n_patterns; i++)
    draft_add_pattern (self);
  return self;
}

size_t
draft_pattern_width (const Draft *self)
{
  size_t n_cells = count_cells (self);
  size_t width = self->grid_width > 0 ? self->grid_width : (size_t) ceil (sqrt ((double) n_cells));

  if (draft_n_rows (self) > MAX_DRAWN_PATTERNS || width > MAX_GRID_SIDE || n_cells > width * MAX_GRID_SIDE
      || draft_declared (self, n_cells) != DECLARED_TARGET || (self->grid_width == 0 && n_cells < MIN_PATTERN_CELLS))
    return 0;
  for (size_t row = 1; row <= draft_n_rows (self); row++)
    for (size_t i = 0; i < n_cells; i++)
      if (!g_strv_contains ((const char *[]){ "0", "1", "-1", NULL }, draft_cell (self, row, i)))
        return 0;
  return width;
}

gboolean
draft_cell_is_on (const Draft *self, size_t row, size_t column)
{
  return g_str_equal (draft_cell (self, row, column), "1");
}

static const char *
off_text (const Draft *self)
{
  for (size_t row = 1; row <= draft_n_rows (self); row++)
    for (size_t i = 0; i < count_cells (self); i++)
      if (!draft_cell_is_on (self, row, i))
        return g_str_equal (draft_cell (self, row, i), "-1") ? "-1" : "0";
  return "0";
}

void
draft_switch_cell (Draft *self, size_t row, size_t column, gboolean is_on)
{
  draft_set_cell (self, row, column, is_on ? "1" : off_text (self));
}

void
draft_add_pattern (Draft *self)
{
  size_t row = draft_n_rows (self) + 1, n_cells = count_cells (self);
  g_autoptr (GPtrArray) names = distinct_names (self, n_cells);
  g_autofree char *name = next_name (names, names->len > 0 && holds_numbers (self, n_cells));
  const char *off = off_text (self);

  for (size_t i = 0; i < n_cells; i++)
    draft_set_cell (self, row, i, off);
  draft_set_cell (self, row, n_cells, name);
}

Draft *
draft_resize_patterns (const Draft *self, size_t width, size_t height)
{
  size_t old_width = draft_pattern_width (self), n_cells = count_cells (self);
  Draft *resized = grid_new (self->name, width, height, draft_cell (self, DRAFT_HEADER, n_cells));
  const char *off = off_text (self);

  for (size_t row = 1; row <= draft_n_rows (self); row++)
    {
      for (size_t i = 0; i < width * height; i++)
        {
          size_t old = i / width * old_width + i % width;

          draft_set_cell (resized, row, i, i % width < old_width && old < n_cells ? draft_cell (self, row, old) : off);
        }
      draft_set_cell (resized, row, width * height, draft_cell (self, row, n_cells));
    }
  return resized;
}
