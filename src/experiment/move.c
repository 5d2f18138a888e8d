#include "experiment/move.h"

#include "core/number-text.h"
#include "experiment/attributes.h"

/* Doubles count exactly up to here. */
#define MAX_POSITION 9e15

/* By the kind of move that each name gives; "go" gives two others as well. */
static const Syntax syntaxes[] = {
  [MOVE_STEP] = { "step", ATTRIBUTES (ATTRIBUTE_SIZE, ATTRIBUTE_COUNT ("count")) },
  [MOVE_BACK] = { "back", ATTRIBUTES (ATTRIBUTE_SIZE, ATTRIBUTE_COUNT ("count")) },
  [MOVE_SEEK] = { "go",
                  ATTRIBUTES (ATTRIBUTE_CHOICE ("to", { "start" }, { "end" }, { "mistake" }),
                              ATTRIBUTE_WHOLE ("epoch", 0, G_MAXUINT32), ATTRIBUTE_TEXT ("phase"),
                              ATTRIBUTE_WHOLE ("position", 0, MAX_POSITION), ATTRIBUTE_NUMBER ("error"),
                              ATTRIBUTE_COUNT ("turn")),
                  "to|epoch|phase|position|position turn|error" },
  [MOVE_EDIT] = { "edit",
                  ATTRIBUTES (ATTRIBUTE_COUNT ("layer"), ATTRIBUTE_COUNT ("unit"), ATTRIBUTE_INPUT,
                              ATTRIBUTE_COUNT ("cue"), ATTRIBUTE_NUMBER ("value"), ATTRIBUTE_NUMBER ("rate")),
                  "layer unit input value|cue value|rate" },
  [MOVE_UNDO] = { "undo" },
  [MOVE_REDO] = { "redo" },
};

Move *
move_copy (const Move *self)
{
  Move *copy = g_memdup2 (self, sizeof *self);

  copy->phase = g_strdup (self->phase);
  copy->edits = g_memdup2 (self->edits, self->n_edits * sizeof (Edit));
  return copy;
}

void
move_free (Move *self)
{
  if (self == NULL)
    return;
  g_free ((char *) self->phase);
  g_free ((Edit *) self->edits);
  g_free (self);
}

/* ---- Parsing ---- */

static const Syntax *
find_syntax (const char *name)
{
  for (size_t i = 0; i < G_N_ELEMENTS (syntaxes); i++)
    if (g_strcmp0 (syntaxes[i].name, name) == 0)
      return &syntaxes[i];
  return NULL;
}

gboolean
move_is_named (const char *name)
{
  return name != NULL && find_syntax (name) != NULL;
}

static Move
read_destination (const Settings *attributes)
{
  if (settings_get (attributes, "phase") != NULL)
    return (Move){ MOVE_TO_PHASE, .phase = settings_get (attributes, "phase") };
  if (settings_get (attributes, "epoch") != NULL)
    return (Move){ MOVE_RUN, .until = { UNTIL_EPOCH, settings_get_number (attributes, "epoch", 0) } };
  if (settings_get (attributes, "error") != NULL)
    return (Move){ MOVE_RUN, .until = { UNTIL_ERROR, settings_get_number (attributes, "error", 0) } };
  if (settings_is (attributes, "to", "end") || settings_is (attributes, "to", "mistake"))
    return (Move){ MOVE_RUN, .until = { settings_is (attributes, "to", "end") ? UNTIL_END : UNTIL_MISTAKE } };
  return (Move){ MOVE_SEEK, .position = (Position) settings_get_number (attributes, "position", 0),
                 .turn = (size_t) settings_get_number (attributes, "turn", 0) };
}

static Edit
read_edit (const Settings *attributes)
{
  double value = settings_get_number (attributes, "value", 0);

  if (settings_get (attributes, "rate") != NULL)
    return (Edit){ EDIT_RATE, .value = settings_get_number (attributes, "rate", 0) };
  if (settings_get (attributes, "cue") != NULL)
    return (Edit){ EDIT_CUE, .input = attribute_get_index (attributes, "cue", 0), .value = value };
  return (Edit){ EDIT_WEIGHT, attribute_get_index (attributes, "layer", 0), attribute_get_index (attributes, "unit", 0),
                 attribute_get_index (attributes, "input", EDIT_BIAS), value };
}

/* Each attribute is a list with semicolons, which has an item for each edit. */
static Move *
parse_edits (const Settings *attributes, GError **error)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  g_autoptr (GArray) edits = g_array_new (FALSE, FALSE, sizeof (Edit));
  g_autoptr (Settings) one = settings_copy (attributes);
  size_t n_edits = 1;

  for (size_t i = 0; i < settings_count (attributes); i++)
    {
      const char *text = settings_get (attributes, settings_name_at (attributes, i));
      char **items = *text != '\0' ? g_strsplit (text, ";", -1) : g_strdupv ((char *[]){ "", NULL });

      g_ptr_array_add (lists, items);
      if (i > 0 && g_strv_length (items) != n_edits)
        return fail (error, CHALKNET_ERROR_DATA, _ ("The lists of an <edit> must be of one length.")), NULL;
      n_edits = g_strv_length (items);
    }
  for (size_t index = 0; index < n_edits; index++)
    {
      for (guint i = 0; i < lists->len; i++)
        settings_set (one, settings_name_at (attributes, i), g_strstrip (((char **) lists->pdata[i])[index]));
      if (!syntax_check (&syntaxes[MOVE_EDIT], one, error))
        return NULL;

      Edit edit = read_edit (one);
      g_array_append_val (edits, edit);
    }
  return move_copy (&(Move){ MOVE_EDIT, .edits = &g_array_index (edits, Edit, 0), .n_edits = n_edits });
}

Move *
move_parse (const char *name, const Settings *attributes, GError **error)
{
  const Syntax *syntax = find_syntax (name);
  Move move = { (MoveKind) (syntax - syntaxes) };

  if (move.kind == MOVE_EDIT)
    return parse_edits (attributes, error);
  if (!syntax_check (syntax, attributes, error))
    return NULL;
  if (move.kind == MOVE_SEEK)
    move = read_destination (attributes);
  if (move.kind == MOVE_STEP || move.kind == MOVE_BACK)
    {
      move.grain = grain_from_name (settings_get (attributes, "size")) ?: GRAIN_PHASE;
      move.count = (guint64) settings_get_number (attributes, "count", 0);
    }
  return move_copy (&move);
}

/* ---- Printing ---- */

static void
print_edit (const Edit *edit, Settings *attributes)
{
  if (edit->kind == EDIT_WEIGHT)
    {
      settings_set_number (attributes, "layer", edit->layer + 1.0);
      settings_set_number (attributes, "unit", edit->unit + 1.0);
      settings_set (attributes, "input", edit->input == EDIT_BIAS ? "bias" : number_exact (edit->input + 1.0).text);
    }
  if (edit->kind == EDIT_CUE)
    settings_set_number (attributes, "cue", edit->input + 1.0);
  settings_set_number (attributes, edit->kind == EDIT_RATE ? "rate" : "value", edit->value);
}

static void
print_edits (const Move *self, Settings *attributes)
{
  g_autoptr (Settings) one = settings_new ();

  for (const Parameter *const *attribute = syntaxes[MOVE_EDIT].attributes; *attribute != NULL; attribute++)
    {
      g_autoptr (GString) list = g_string_new (NULL);

      for (size_t i = 0; i < self->n_edits; i++)
        {
          print_edit (&self->edits[i], one);
          if (settings_get (one, (*attribute)->name) != NULL)
            g_string_append_printf (list, "%s%s", i > 0 ? "; " : "", settings_get (one, (*attribute)->name));
        }
      settings_set (attributes, (*attribute)->name, list->len > 0 ? list->str : NULL);
    }
}

static void
print_destination (const Move *self, Settings *attributes)
{
  if (self->kind == MOVE_TO_PHASE)
    settings_set (attributes, "phase", self->phase);
  else if (self->kind == MOVE_SEEK)
    settings_set_number (attributes, "position", MIN ((double) self->position, MAX_POSITION));
  else if (self->until.kind == UNTIL_END || self->until.kind == UNTIL_MISTAKE)
    settings_set (attributes, "to", self->until.kind == UNTIL_END ? "end" : "mistake");
  else
    settings_set_number (attributes, self->until.kind == UNTIL_EPOCH ? "epoch" : "error", self->until.value);
}

const char *
move_print (const Move *self, Settings *attributes)
{
  MoveKind named = self->kind == MOVE_RUN || self->kind == MOVE_TO_PHASE ? MOVE_SEEK : self->kind;

  if (named == MOVE_SEEK)
    print_destination (self, attributes);
  if (named == MOVE_EDIT)
    print_edits (self, attributes);
  if (named == MOVE_STEP || named == MOVE_BACK)
    settings_set (attributes, "size", grain_name (self->grain));
  if (self->turn > 0)
    settings_set_number (attributes, "turn", (double) self->turn);
  if (self->count > 0)
    settings_set_number (attributes, "count", (double) self->count);
  return syntaxes[named].name;
}

/* ---- Applying ---- */

static void
take_steps (const Move *self, Experiment *experiment, const Progress *interrupt)
{
  const Cursor *cursor = experiment_cursor (experiment);
  gboolean forwards = self->kind == MOVE_STEP;

  for (guint64 left = MAX (self->count, 1); left > 0; left--)
    if (!(forwards ? experiment_step : experiment_step_back) (experiment, self->grain, interrupt)
        || progress_is_cancelled (interrupt) || (forwards ? cursor->finished : cursor->position == 0))
      return;
}

static gboolean
go_to_phase (const char *name, Experiment *experiment, const Progress *interrupt, GError **error)
{
  const Phase *phases = experiment_setup (experiment)->type->phases;

  while (!experiment_cursor (experiment)->finished)
    if (!experiment_step (experiment, GRAIN_PHASE, interrupt) || progress_is_cancelled (interrupt)
        || g_str_equal (phases[experiment_cursor (experiment)->phase].name, name))
      return TRUE;
  return fail (error, CHALKNET_ERROR_DATA, _ ("The run ends before it comes to the phase “%s”."), name);
}

gboolean
move_apply (const Move *self, Experiment *experiment, const Progress *interrupt, GError **error)
{
  switch (self->kind)
    {
    case MOVE_STEP:
    case MOVE_BACK:
      take_steps (self, experiment, interrupt);
      break;
    case MOVE_SEEK:
      if (experiment_seek (experiment, self->position, interrupt))
        experiment_set_turn (experiment, self->turn);
      break;
    case MOVE_RUN:
      experiment_run (experiment, self->until, interrupt);
      break;
    case MOVE_TO_PHASE:
      return go_to_phase (self->phase, experiment, interrupt, error);
    case MOVE_EDIT:
      return experiment_edit (experiment, self->edits, self->n_edits, error);
    case MOVE_UNDO:
      experiment_undo (experiment, interrupt);
      break;
    case MOVE_REDO:
      experiment_redo (experiment, interrupt);
      break;
    }
  return TRUE;
}
