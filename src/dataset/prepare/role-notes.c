#include "dataset/prepare/casting.h"
#include "dataset/prepare/samples.h"
#include "dataset/table/column-evidence.h"

#include <math.h>

/* The share of the target's variance, or of the mistakes in guessing it, that a copy accounts for. */
#define SHARE_OF_A_COPY 0.98
#define COPIES_NOTED 3

void
casting_offer_role (const Casting *self, Note *note, size_t column, Role role)
{
  g_autofree char *name = excerpt (self->table->columns[column].name, -1);
  /* Translators: a button, with a column's name. */
  g_autofree char *predict = g_strdup_printf (_ ("Predict “%s”"), name);
  const char *const labels[] = {
    [ROLE_INPUT] = _ ("Use as an input"), [ROLE_TARGET] = predict, [ROLE_IGNORED] = _ ("Leave it out")
  };
  g_autoptr (Settings) changed = settings_copy (self->settings);

  roles_assign (self->roles, column, role, changed);
  g_ptr_array_add (note->remedies, remedy_new_between (labels[role], self->settings, changed));
}

static void
note_missing (const Casting *self)
{
  NameList numbers = { 0 }, categories = { 0 };

  for (size_t i = 0; i < self->table->n_columns; i++)
    if (self->roles->columns[i].role == ROLE_INPUT && summary_of (self, i)->n_missing > 0
        && self->table->columns[i].problem == NULL)
      name_list_add (self->table->columns[i].type == COLUMN_TEXT ? &categories : &numbers,
                     self->table->columns[i].name);
  notes_add_missing (self->roles->notes, &numbers, &categories);
}

static gboolean
copies_target (const Casting *self, size_t index)
{
  size_t n_rows = self->table->n_rows, n_values = summary_of (self, index)->n_values;
  const Column *input = &self->table->columns[index], *target = &self->table->columns[self->roles->targets[0]];

  if (n_values == self->roles->n_classes && n_values <= HISTOGRAM_BINS)
    return columns_agreement (input, target, n_rows) >= SHARE_OF_A_COPY;
  return input->type != COLUMN_TEXT && target->type != COLUMN_TEXT
         && pow (columns_correlation (input, target, 0, n_rows), 2) >= SHARE_OF_A_COPY;
}

/* With one input, or in an exercise, a close tie is the point of the data. */
static void
note_copies (const Casting *self)
{
  const Roles *roles = self->roles;
  size_t n_inputs = 0, n_noted = 0;

  for (size_t i = 0; i < self->table->n_columns; i++)
    n_inputs += roles->columns[i].role == ROLE_INPUT;
  if (n_inputs < 2 || self->table->n_rows <= SMALL_TABLE_ROWS || roles->n_targets == 0 || roles->is_one_hot)
    return;

  g_autofree char *target = excerpt (self->table->columns[roles->targets[0]].name, -1);
  for (size_t i = 0; i < self->table->n_columns && n_noted < COPIES_NOTED; i++)
    if (roles->columns[i].role == ROLE_INPUT && self->choices[i] == DECLARED_NOTHING && copies_target (self, i))
      {
        g_autofree char *name = excerpt (self->table->columns[i].name, -1);
        Note *note = notes_add (roles->notes,
                                _ ("Input “%s” nearly copies the target “%s”. If it is not known beforehand, the "
                                   "scores will be too good."),
                                name, target);

        casting_offer_role (self, note, i, ROLE_IGNORED);
        n_noted++;
      }
}

void
casting_note_inputs (const Casting *self)
{
  note_copies (self);
  note_missing (self);
  if (self->roles->is_one_row && !settings_is (self->settings, "scale", "none"))
    notes_add (self->roles->notes, _ ("One row has no spread, so its numbers are not scaled."));
}
