#include "app/data/import-dialog.h"

#include "app/data/import-choice.h"
#include "app/data/import-column.h"
#include "app/data/import-note.h"
#include "app/run/data-setup.h"
#include "app/run/loads.h"
#include "app/run/prompts.h"
#include "app/widgets/widgets.h"

/* However wide the table is, only this many columns have widgets. */
#define COLUMNS_ON_A_PAGE 20

#define MAX_NOTES 30
#define POLL_MILLISECONDS 100
#define WINDOW_SHARE 0.93

static const char *const usual_choices[] = { "task",      "test",    "lags",   "sheet",  "encoding",
                                             "delimiter", "decimal", "header", "labels", NULL };

/* These name columns, and the columns' cards are their controls. A change of the others may rename the columns. */
static const char *const naming[] = { "target", "input", "ignore", NULL };
static const char *const renaming[] = { "sheet", "encoding", "delimiter", "header", NULL };

struct _ImportDialog
{
  AdwWindow parent_instance;

  Run *run;
  Settings *given;
  Preview *shown;   /* before the first is made, only where the data is */
  Preview *awaited; /* NULL when `shown` is up to date */
  Progress *progress;
  guint poll;
  gboolean wants_to_open;
  GPtrArray *choices;

  AdwWindowTitle *title;
  GtkWidget *open_button, *reading_group, *problem_strip, *pager, *notes_group;
  GtkBox *question_form, *learning_form, *reading_form, *columns, *notes;
  ImportNote *target_note, *problem_note;
  GtkStack *pages;
  GtkProgressBar *progress_bar;
  GtkLabel *summary_label, *page_label;
  GtkAdjustment *page;
};

G_DEFINE_FINAL_TYPE (ImportDialog, import_dialog, ADW_TYPE_WINDOW)

static void refresh (ImportDialog *self);

static void
role_chosen (ImportDialog *self, guint column, guint role)
{
  if (role == ANOTHER_TARGET)
    roles_add_target (self->shown->roles, column, self->given);
  else
    roles_assign (self->shown->roles, column, role, self->given);
  refresh (self);
}

static void
forget_names_if_renamed (ImportDialog *self, const char *changed)
{
  for (size_t i = 0; naming[i] != NULL && self->shown->table != NULL && g_strv_contains (renaming, changed); i++)
    settings_set (self->given, naming[i], NULL);
}

static void
remedy_chosen (ImportDialog *self, const Remedy *remedy)
{
  for (size_t i = 0; i < settings_count (remedy->changes); i++)
    forget_names_if_renamed (self, settings_name_at (remedy->changes, i));
  remedy_apply (remedy, self->given);
  refresh (self);
  /* The button that was pressed is about to go. */
  gtk_widget_grab_focus (self->open_button);
}

static void
show_columns (ImportDialog *self)
{
  const Roles *roles = self->shown->roles;
  size_t first = ((size_t) gtk_adjustment_get_value (self->page) - 1) * COLUMNS_ON_A_PAGE;
  size_t end = roles != NULL ? MIN (first + COLUMNS_ON_A_PAGE, roles->table->n_columns) : 0;
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->columns));

  for (size_t i = first; i < end || card != NULL; i++, card = gtk_widget_get_next_sibling (card))
    {
      if (card == NULL)
        {
          gtk_box_append (self->columns, card = g_object_new (CHALKNET_TYPE_IMPORT_COLUMN, NULL));
          follow (card, "role-chosen", role_chosen, self);
        }
      gtk_widget_set_visible (card, i < end);
      if (i < end)
        import_column_show (CHALKNET_IMPORT_COLUMN (card), roles, i);
    }

  /* Translators: a field with the number of the page follows. */
  g_autofree char *range = g_strdup_printf (_ ("Columns %zu–%zu, page"), first + 1, end);
  gtk_label_set_text (self->page_label, range);
}

static ImportNote *
add_note (ImportDialog *self)
{
  ImportNote *row = g_object_new (CHALKNET_TYPE_IMPORT_NOTE, NULL);

  follow (row, "remedy-chosen", remedy_chosen, self);
  gtk_box_append (self->notes, GTK_WIDGET (row));
  return row;
}

/* Those that can be changed come first. The one on the target stands under its question. */
static void
show_notes (ImportDialog *self)
{
  const Preview *preview = self->shown;
  const GPtrArray *notes = preview_notes (preview);
  const Note *on_target = preview->roles->target_note;
  size_t count = 0;

  widget_remove_children (GTK_WIDGET (self->notes));
  if (preview->warning != NULL)
    import_note_set_text (add_note (self), preview->warning);
  for (int has_remedy = TRUE; has_remedy >= FALSE; has_remedy--)
    for (guint i = 0; i < notes->len; i++)
      {
        const Note *note = notes_get (notes, i);

        if ((on_target == NULL || !g_str_equal (note->text, on_target->text)) && (note->remedies->len > 0) == has_remedy
            && count++ < MAX_NOTES)
          import_note_show (add_note (self), note, preview);
      }
  if (count > MAX_NOTES)
    import_note_set_text (add_note (self), "…");
  gtk_widget_set_visible (self->notes_group, count > 0 || preview->warning != NULL);
}

static void
show_target_reason (ImportDialog *self)
{
  const Roles *roles = self->shown->roles;
  const Note *note = roles != NULL ? roles->target_note : NULL;
  gboolean is_automatic = roles != NULL && roles->n_targets > 0 && settings_get (self->shown->given, "target") == NULL;
  /* Translators: why a column is the target, such as "it is the last usable column". */
  g_autofree char *reason = is_automatic ? g_strdup_printf (_ ("Chosen because %s."), roles->target_reason) : NULL;

  import_note_set_text (self->target_note, note != NULL && note->is_question ? note->text : reason);
  for (guint i = 0; note != NULL && i < note->remedies->len; i++)
    import_note_offer (self->target_note, note->remedies->pdata[i], self->shown);
  widget_set_css_class (GTK_WIDGET (self->target_note), "question", note != NULL && note->is_question);
}

static void
show_problem (ImportDialog *self)
{
  const GError *problem = self->shown->problem;

  import_note_set_text (self->problem_note, problem != NULL ? problem->message : NULL);
  for (size_t i = 0; error_remedy (problem, i) != NULL; i++)
    import_note_offer (self->problem_note, error_remedy (problem, i), self->shown);
  gtk_widget_set_visible (self->problem_strip, problem != NULL);
}

static void
show_table (ImportDialog *self)
{
  g_autofree char *summary = preview_summarise (self->shown);
  size_t n_pages = (self->shown->table->n_columns + COLUMNS_ON_A_PAGE - 1) / COLUMNS_ON_A_PAGE;

  gtk_label_set_text (self->summary_label, summary);
  show_notes (self);
  gtk_widget_set_visible (self->pager, n_pages > 1);
  gtk_adjustment_set_upper (self->page, (double) MAX (n_pages, 1));
  gtk_adjustment_set_value (self->page, gtk_adjustment_get_value (self->page));
  show_columns (self);
}

/* A column can be scrolled to only once it is laid out. */
static gboolean
focus_column (GtkWidget *card, GdkFrameClock *clock, gpointer unused)
{
  if (gtk_widget_get_width (card) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_child_focus (card, GTK_DIR_TAB_FORWARD);
  return G_SOURCE_REMOVE;
}

static void
turn_to_bad_column (ImportDialog *self)
{
  const Table *table = self->shown->table;
  GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->columns));
  size_t index = 0;

  while (index < table->n_columns
         && (table->columns[index].problem == NULL
             || g_strcmp0 (table->columns[index].problem->text, self->shown->problem->message) != 0))
    index++;
  if (index == table->n_columns)
    return;

  size_t page = index / COLUMNS_ON_A_PAGE;
  gtk_adjustment_set_value (self->page, (double) page + 1);
  for (size_t i = 0; i < index % COLUMNS_ON_A_PAGE; i++)
    card = gtk_widget_get_next_sibling (card);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  gtk_widget_add_tick_callback (card, focus_column, NULL, NULL);
}

static void
show_preview (ImportDialog *self)
{
  const Preview *preview = self->shown;
  const Parameter *remedy = problem_find_control (preview->problem);

  show_problem (self);
  show_target_reason (self);
  gtk_widget_set_sensitive (self->open_button, preview->setup != NULL);
  gtk_stack_set_visible_child_name (self->pages, preview->roles != NULL ? "table" : "nothing");
  if (preview->roles != NULL)
    show_table (self);
  for (guint i = 0; i < self->choices->len; i++)
    import_choice_show (self->choices->pdata[i], preview, remedy);
  if (preview->roles != NULL && preview->problem != NULL
      && (remedy == NULL || remedy == data_parameter_find ("ignore")))
    turn_to_bad_column (self);
}

static void
stop_waiting (ImportDialog *self)
{
  if (self->progress != NULL)
    self->progress->cancelled = TRUE;
  self->progress = NULL;
  shared_clear (&self->awaited);
  g_clear_handle_id (&self->poll, g_source_remove);
}

static void
open_data (ImportDialog *self)
{
  /* Leaving an entry makes its choice. */
  gtk_widget_grab_focus (self->open_button);
  self->wants_to_open = self->awaited != NULL;
  if (self->wants_to_open || self->shown->setup == NULL)
    return;

  g_autoptr (Preview) chosen = shared_ref (self->shown);
  Run *run = self->run;
  const Setup *present = run_get_setup (run);

  gtk_window_destroy (GTK_WINDOW (self));
  run_load_setup (run, chosen->setup, chosen->warning,
                  present != NULL && present->dataset->table == chosen->table ? LOSES_EDITS : LOSES_ALL);
}

typedef struct
{
  ImportDialog *dialog;
  Preview *preview;
} Request;

static void
request_free (gpointer data)
{
  Request *self = data;

  g_object_unref (self->dialog);
  shared_unref (self->preview);
  g_free (self);
}

static gboolean
make_preview (Snapshot *snapshot, gpointer data, Progress *progress, GError **error)
{
  return preview_make (((Request *) data)->preview, progress, error);
}

static void
preview_made (Run *run, gpointer data, const GError *error)
{
  Request *request = data;
  ImportDialog *self = request->dialog;

  if (request->preview != self->awaited)
    return;
  stop_waiting (self);
  shared_unref (self->shown);
  self->shown = shared_ref (request->preview);
  gtk_widget_set_opacity (GTK_WIDGET (self->progress_bar), 0);
  show_preview (self);
  if (self->wants_to_open)
    open_data (self);
}

static gboolean
show_progress (gpointer data)
{
  ImportDialog *self = data;

  if (run_is_closed (self->run))
    {
      self->poll = 0;
      return G_SOURCE_REMOVE;
    }
  gtk_widget_set_opacity (GTK_WIDGET (self->progress_bar), 1);
  gtk_progress_bar_set_fraction (self->progress_bar, self->progress->fraction);
  return G_SOURCE_CONTINUE;
}

static void
refresh (ImportDialog *self)
{
  Request *request = g_new (Request, 1);

  stop_waiting (self);
  self->awaited = preview_vary (self->shown, self->given);
  *request = (Request){ g_object_ref (self), shared_ref (self->awaited) };
  self->progress = job_start (self->run, NULL, make_preview, preview_made, request, request_free);
  self->poll = g_timeout_add (POLL_MILLISECONDS, show_progress, self);
  gtk_widget_set_sensitive (self->open_button, TRUE);
}

/* An entry that lists several targets is no column's name, and changes nothing. */
static void
choose_target (ImportDialog *self, const char *name)
{
  for (size_t i = 0; self->shown->roles != NULL && i < self->shown->roles->table->n_columns; i++)
    if (g_str_equal (self->shown->roles->table->columns[i].name, name))
      roles_assign (self->shown->roles, i, ROLE_TARGET, self->given);
}

static void
chosen (ImportDialog *self, const char *value, GtkWidget *choice)
{
  const char *name = gtk_widget_get_name (choice);

  forget_names_if_renamed (self, name);
  if (g_str_equal (name, "target") && value != NULL)
    choose_target (self, value);
  else
    settings_set (self->given, name, value);
  refresh (self);
}

static void
reset_choices (ImportDialog *self)
{
  settings_forget (self->given, reading_parameters);
  settings_forget (self->given, role_parameters);
  refresh (self);
}

static void
add_choice (ImportDialog *self, const Parameter *parameter, ChoiceKind kind)
{
  GtkWidget *choice = import_choice_new (parameter, kind);
  gboolean reads = parameter_find (reading_parameters, parameter->name) != NULL;

  follow (choice, "chosen", chosen, self);
  gtk_box_append (kind == CHOICE_QUESTION ? self->question_form
                  : reads                 ? self->reading_form
                                          : self->learning_form,
                  choice);
  g_ptr_array_add (self->choices, choice);
  import_choice_show (CHALKNET_IMPORT_CHOICE (choice), self->shown, NULL);
}

static void
add_rare_choices (ImportDialog *self, ParameterList list)
{
  for (; *list != NULL; list++)
    if (!g_strv_contains (usual_choices, (*list)->name) && !g_strv_contains (naming, (*list)->name))
      add_choice (self, *list, CHOICE_RARE);
}

static void
fit_in_parent (GtkWindow *self)
{
  GtkWindow *window = gtk_window_get_transient_for (self);
  int width, height;

  if (window == NULL)
    return;
  gtk_window_get_default_size (window, &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self),
                               (int) (WINDOW_SHARE * MAX (width, gtk_widget_get_width (GTK_WIDGET (window)))),
                               (int) (WINDOW_SHARE * MAX (height, gtk_widget_get_height (GTK_WIDGET (window)))));
}

void
import_dialog_present (Run *run, Preview *first)
{
  ImportDialog *self = g_object_new (CHALKNET_TYPE_IMPORT_DIALOG, NULL);

  self->run = g_object_ref (run);
  self->shown = shared_ref (first);
  self->given = settings_copy (first->given);
  adw_window_title_set_subtitle (self->title, first->name);
  gtk_widget_set_visible (self->reading_group, preview_can_reread (first));
  add_choice (self, data_parameter_find ("target"), CHOICE_QUESTION);
  for (const char *const *name = usual_choices; *name != NULL; name++)
    add_choice (self, data_parameter_find (*name), CHOICE_USUAL);
  add_rare_choices (self, role_parameters);
  add_rare_choices (self, reading_parameters);

  follow (run, "setup-changed", gtk_window_destroy, self);
  g_signal_connect (self, "notify::transient-for", G_CALLBACK (fit_in_parent), NULL);
  refresh (self);
  prompt_present (run, GTK_WINDOW (self));
  gtk_widget_grab_focus (self->open_button);
}

/* A destroyed window is unrealized at once, while a job may still hold it. */
static void
import_dialog_unrealize (GtkWidget *widget)
{
  ImportDialog *self = CHALKNET_IMPORT_DIALOG (widget);

  /* A closed run has ended its jobs itself. */
  if (run_is_closed (self->run))
    self->progress = NULL;
  stop_waiting (self);
  g_signal_handlers_disconnect_by_data (self->run, self);
  gtk_window_set_transient_for (GTK_WINDOW (self), NULL);
  GTK_WIDGET_CLASS (import_dialog_parent_class)->unrealize (widget);
}

static void
import_dialog_finalize (GObject *object)
{
  ImportDialog *self = CHALKNET_IMPORT_DIALOG (object);

  g_object_unref (self->run);
  settings_free (self->given);
  shared_unref (self->shown);
  g_ptr_array_unref (self->choices);
  G_OBJECT_CLASS (import_dialog_parent_class)->finalize (object);
}

static void
import_dialog_class_init (ImportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = import_dialog_finalize;
  widget_class->unrealize = import_dialog_unrealize;
  g_type_ensure (CHALKNET_TYPE_IMPORT_NOTE);
  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("import-dialog.ui"));
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, title);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, open_button);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, reading_group);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, problem_strip);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, pager);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, notes_group);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, learning_form);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, reading_form);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, columns);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, problem_note);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, target_note);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, question_form);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, summary_label);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, page_label);
  gtk_widget_class_bind_template_child (widget_class, ImportDialog, page);
  gtk_widget_class_bind_template_callback (widget_class, open_data);
  gtk_widget_class_bind_template_callback (widget_class, remedy_chosen);
  gtk_widget_class_bind_template_callback (widget_class, reset_choices);
  gtk_widget_class_bind_template_callback (widget_class, show_columns);
}

static void
import_dialog_init (ImportDialog *self)
{
  self->choices = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
