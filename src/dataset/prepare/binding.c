#include "dataset/prepare/binding.h"

#include "core/number-text.h"
#include "dataset/sniff/column-names.h"

static int
compare_values (const void *one, const void *other)
{
  double a = ((const NumberedCategory *) one)->value, b = ((const NumberedCategory *) other)->value;

  return (a > b) - (a < b);
}

static gboolean
category_value (const Column *column, const char *category, double *value)
{
  for (size_t i = 0; i < column->n_spellings; i++)
    if (g_str_equal (column->spellings[i].text, category))
      {
        *value = column->spellings[i].value;
        return TRUE;
      }
  return number_parse_typed (category, value);
}

static GArray *
number_categories (const Column *column, char **categories)
{
  GArray *numbered = g_array_new (FALSE, FALSE, sizeof (NumberedCategory));

  for (size_t i = 0; categories[i] != NULL; i++)
    {
      NumberedCategory category = { .index = (double) i };

      if (category_value (column, categories[i], &category.value))
        g_array_append_val (numbered, category);
    }
  g_array_sort (numbered, compare_values);
  return numbered;
}

double
binding_find_value (const Binding *self, double value)
{
  NumberedCategory key = { .value = value };
  const NumberedCategory *found =
      isnan (value) || self->by_value->len == 0
          ? NULL
          : bsearch (&key, self->by_value->data, self->by_value->len, sizeof key, compare_values);

  return found != NULL ? found->index : NAN;
}

/* A label is the category that is spelt like it, or else nearly so, or else has its value. */
static void
match_labels (Binding *self, char **categories)
{
  g_autoptr (GHashTable) exact = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) folded = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (size_t i = 0; categories[i] != NULL; i++)
    {
      char *key = text_fold_loosely (categories[i]);

      g_hash_table_insert (exact, categories[i], GSIZE_TO_POINTER (i + 1));
      g_hash_table_insert (folded, key, GSIZE_TO_POINTER (g_hash_table_contains (folded, key) ? 0 : i + 1));
    }
  for (size_t i = 0; i < self->column->n_labels; i++)
    {
      const char *label = self->column->labels[i];
      g_autofree char *key = text_fold_loosely (label);
      size_t number = GPOINTER_TO_SIZE (g_hash_table_lookup (exact, label));
      double value;

      if (number == 0)
        number = GPOINTER_TO_SIZE (g_hash_table_lookup (folded, key));
      self->by_label[i] = number > 0                           ? (double) number - 1
                          : number_parse_typed (label, &value) ? binding_find_value (self, value)
                                                               : NAN;
    }
}

void
binding_init (Binding *self, const Column *column, char **categories)
{
  *self = (Binding){ .column = column };
  if (categories == NULL)
    return;
  self->by_value = number_categories (column, categories);
  if (column->type == COLUMN_TEXT)
    {
      self->by_label = g_new (double, column->n_labels);
      match_labels (self, categories);
    }
}

char *
one_hot_name (char **classes)
{
  return g_strconcat (classes[0], "…", classes[g_strv_length (classes) - 1], NULL);
}

/* A row in which none is on, or several, has no class. */
static void
join_columns (Binding *self, const Table *table, const size_t *places, size_t n_classes)
{
  g_autofree guint8 *is_taken = g_new0 (guint8, table->n_rows);
  guint32 *codes = memset (g_new (guint32, table->n_rows + 1), 0xff, table->n_rows * sizeof (guint32));

  self->by_label = g_new (double, n_classes);
  for (size_t i = 0; i < n_classes; i++)
    {
      g_auto (Binding) on = { 0 };

      binding_init (&on, &table->columns[places[i]], (char *[]){ "1", NULL });
      self->by_label[i] = (double) i;
      for (size_t row = 0; row < table->n_rows; row++)
        if (binding_get (&on, row) == 0)
          {
            codes[row] = is_taken[row] ? TABLE_NO_LABEL : i;
            is_taken[row] = TRUE;
          }
    }
  self->column = self->joined = g_memdup2 (&(Column){ .type = COLUMN_TEXT, .codes = codes }, sizeof (Column));
}

void
binding_init_target (Binding *self, const Table *table, size_t place, const char *name, char **classes)
{
  g_autofree char *joined_name = classes != NULL ? one_hot_name (classes) : NULL;

  *self = (Binding){ 0 };
  if (classes == NULL || !g_str_equal (name, joined_name)
      || (place != NO_COLUMN && g_str_equal (table->columns[place].name, name)))
    {
      if (place != NO_COLUMN)
        binding_init (self, &table->columns[place], classes);
      return;
    }

  size_t n_classes = g_strv_length (classes);
  g_autofree size_t *places = g_new0 (size_t, n_classes);
  for (size_t i = 0; i < n_classes; i++)
    {
      while (places[i] < table->n_columns && !g_str_equal (table->columns[places[i]].name, classes[i]))
        places[i]++;
      if (places[i] == table->n_columns)
        return;
    }
  join_columns (self, table, places, n_classes);
}

void
binding_clear (Binding *self)
{
  if (self->joined != NULL)
    g_free (self->joined->codes);
  g_clear_pointer (&self->joined, g_free);
  g_clear_pointer (&self->by_label, g_free);
  g_clear_pointer (&self->by_value, g_array_unref);
}
