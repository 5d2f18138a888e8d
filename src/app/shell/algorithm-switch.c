#include "app/shell/algorithm-switch.h"

#include "app/widgets/widgets.h"

struct _AlgorithmSwitch
{
  GtkBox parent_instance;

  GtkMenuButton *more_button;
};

G_DEFINE_FINAL_TYPE (AlgorithmSwitch, algorithm_switch, GTK_TYPE_BOX)

static void
show_algorithm (AlgorithmSwitch *self, Run *run)
{
  const LearnerType *type = run_get_setup (run)->type;
  gboolean has_button = run_get_setup (run)->algorithm->menu_group == NULL;

  gtk_menu_button_set_label (self->more_button, has_button ? _ ("More") : _ (type->short_label));
  menu_button_set_name (self->more_button, has_button ? _ ("Other algorithms") : _ (type->label));
  widget_set_css_class (GTK_WIDGET (self->more_button), "chosen", !has_button);
}

void
algorithm_switch_bind (AlgorithmSwitch *self, Run *run)
{
  follow (run, "setup-changed", show_algorithm, self);
}

static void
algorithm_switch_class_init (AlgorithmSwitchClass *class)
{
}

static void
algorithm_switch_init (AlgorithmSwitch *self)
{
  g_autoptr (GMenu) others = g_menu_new ();

  for (const Algorithm *const *algorithm = algorithm_list; *algorithm != NULL; algorithm++)
    {
      GVariant *name = g_variant_new_string ((*algorithm)->learner->name);

      if ((*algorithm)->menu_group == NULL)
        gtk_box_append (GTK_BOX (self), choice_button_new (_ ((*algorithm)->learner->short_label),
                                                           _ ((*algorithm)->learner->summary), "win.algorithm", name));
      else
        menu_append_plain (others, _ ((*algorithm)->learner->label), "win.algorithm", name);
    }
  self->more_button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("More"), "menu-model", others, "focus-on-click", FALSE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->more_button));
  gtk_widget_add_css_class (GTK_WIDGET (self), "choices");
}
