#include "app/shell/until-popover.h"

#include "app/widgets/widgets.h"

struct _UntilPopover
{
  GtkPopover parent_instance;

  Run *run;

  GtkWidget *error_entry;
  GtkLabel *epoch_label;
  GtkSpinButton *epoch_spin;
};

G_DEFINE_FINAL_TYPE (UntilPopover, until_popover, GTK_TYPE_POPOVER)

static void
go (UntilPopover *self, const char *action, GVariant *goal)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_widget_activate_action_variant (GTK_WIDGET (self), action, goal);
}

static void
run_to_mistake (UntilPopover *self)
{
  go (self, "win.until-mistake", NULL);
}

static void
run_to_error (UntilPopover *self)
{
  double error;

  if (number_entry_read (self->error_entry, &error))
    go (self, "win.until-error", g_variant_new_double (error));
}

static void
run_to_epoch (UntilPopover *self)
{
  gtk_spin_button_update (self->epoch_spin);
  go (self, "win.until-epoch", g_variant_new_uint32 (gtk_spin_button_get_value_as_int (self->epoch_spin)));
}

static void
show_goals (UntilPopover *self)
{
  const LearnerType *type = run_get_setup (self->run)->type;
  /* What recalls a cue stores its patterns in one pass, and has no error to lower. */
  gboolean has_epochs = !type->stores_patterns;

  gtk_label_set_text (self->epoch_label, _ (type->grain_labels[2]));
  gtk_widget_set_visible (gtk_widget_get_parent (self->error_entry), has_epochs);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->epoch_spin)), has_epochs);
}

void
until_popover_bind (UntilPopover *self, Run *run)
{
  self->run = run;
  follow (run, "setup-changed", show_goals, self);
}

static void
until_popover_class_init (UntilPopoverClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, UI_RESOURCE ("until-popover.ui"));
  gtk_widget_class_bind_template_child (widget_class, UntilPopover, error_entry);
  gtk_widget_class_bind_template_child (widget_class, UntilPopover, epoch_label);
  gtk_widget_class_bind_template_child (widget_class, UntilPopover, epoch_spin);
  gtk_widget_class_bind_template_callback (widget_class, run_to_mistake);
  gtk_widget_class_bind_template_callback (widget_class, run_to_error);
  gtk_widget_class_bind_template_callback (widget_class, run_to_epoch);
}

static void
until_popover_init (UntilPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  number_entry_show (self->error_entry, 0.1);
  follow (gtk_editable_get_delegate (GTK_EDITABLE (self->epoch_spin)), "activate", run_to_epoch, self);
}
