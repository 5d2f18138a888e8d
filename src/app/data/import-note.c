#include "app/data/import-note.h"

#include "app/widgets/widgets.h"

#define BUTTON_CHARACTERS 24
/* A scrolled list takes its height from the width that its texts ask for. */
#define TEXT_CHARACTERS 44

struct _ImportNote
{
  GtkBox parent_instance;

  GtkWidget *label, *buttons;
  GPtrArray *remedies; /* one for each button */
};

G_DEFINE_FINAL_TYPE (ImportNote, import_note, GTK_TYPE_BOX)

void
import_note_set_text (ImportNote *self, const char *text)
{
  g_autofree char *shown = g_utf8_make_valid (text ?: "", -1);

  gtk_label_set_text (GTK_LABEL (self->label), shown);
  if (gtk_orientable_get_orientation (GTK_ORIENTABLE (self)) == GTK_ORIENTATION_HORIZONTAL)
    gtk_label_set_max_width_chars (GTK_LABEL (self->label), TEXT_CHARACTERS);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  gtk_widget_set_visible (self->buttons, FALSE);
  widget_remove_children (self->buttons);
  g_ptr_array_set_size (self->remedies, 0);
}

static void
clicked (ImportNote *self, GtkWidget *button)
{
  size_t index = 0;

  while ((button = gtk_widget_get_prev_sibling (button)) != NULL)
    index++;
  g_signal_emit_by_name (self, "remedy-chosen", self->remedies->pdata[index]);
}

static gboolean
has_effect (const Remedy *remedy, const Preview *preview)
{
  for (size_t i = 0; i < settings_count (remedy->changes); i++)
    if (parameter_find (reading_parameters, settings_name_at (remedy->changes, i)) != NULL)
      return preview_can_reread (preview);
  return TRUE;
}

void
import_note_offer (ImportNote *self, Remedy *remedy, const Preview *preview)
{
  if (!has_effect (remedy, preview))
    return;

  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", remedy->label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "justify",
                    GTK_JUSTIFY_CENTER, "max-width-chars", BUTTON_CHARACTERS, "width-chars",
                    (int) MIN (g_utf8_strlen (remedy->label, -1), BUTTON_CHARACTERS), NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, NULL);

  widget_set_accessible_name (button, remedy->label);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self->label, NULL, -1);
  follow (button, "clicked", clicked, self);
  g_ptr_array_add (self->remedies, shared_ref (remedy));
  gtk_box_append (GTK_BOX (self->buttons), button);
  gtk_widget_set_visible (self->buttons, TRUE);
}

void
import_note_show (ImportNote *self, const Note *note, const Preview *preview)
{
  import_note_set_text (self, note != NULL ? note->text : NULL);
  for (guint i = 0; note != NULL && i < note->remedies->len; i++)
    import_note_offer (self, note->remedies->pdata[i], preview);
}

static void
import_note_finalize (GObject *object)
{
  g_ptr_array_unref (CHALKNET_IMPORT_NOTE (object)->remedies);
  G_OBJECT_CLASS (import_note_parent_class)->finalize (object);
}

static void
import_note_class_init (ImportNoteClass *class)
{
  G_OBJECT_CLASS (class)->finalize = import_note_finalize;
  g_signal_new ("remedy-chosen", CHALKNET_TYPE_IMPORT_NOTE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
}

static void
import_note_init (ImportNote *self)
{
  self->remedies = g_ptr_array_new_with_free_func (SHARED_UNREF);
  self->label = wrapping_label_new ("");
  self->buttons = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 3, "halign",
                                GTK_ALIGN_START, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_widget_add_css_class (GTK_WIDGET (self), "import-note");
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_box_append (GTK_BOX (self), self->buttons);
}
