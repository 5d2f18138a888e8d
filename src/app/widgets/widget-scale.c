#include "app/widgets/widget-scale.h"

#include "app/widgets/widgets.h"
#include "render/scene/items.h"
#include "render/scene/view.h"

#include <math.h>

/* Each change restyles the whole window, so the size moves in steps. */
#define PERCENT_STEP 10

/* A style sheet holds for the whole display, so each window's rule names that window. */
typedef struct
{
  GtkCssProvider *provider;
  char *window_class, *rule;
} Scale;

static G_DEFINE_QUARK (chalknet_scale, scale);

static char *
describe_size (GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));
  gboolean is_presenting = gtk_widget_has_css_class (GTK_WIDGET (window), "presenting");
  double scale = view_text_scale (gdk_surface_get_width (surface), gdk_surface_get_height (surface), is_presenting);

  if (is_presenting)
    return g_strdup_printf ("%dpx", (int) ceil (MAX (TEXT_SMALL * scale, TEXT_NORMAL)));
  return g_strdup_printf ("%d%%", (int) (100 * scale) / PERCENT_STEP * PERCENT_STEP);
}

/* GTK measures a window before it has taken in a new style, and would mix remembered sizes with new ones. */
static void
forget_sizes (GtkWidget *widget)
{
  gtk_widget_queue_resize (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child; child = gtk_widget_get_next_sibling (child))
    forget_sizes (child);
}

static void
rescale (GtkWindow *window)
{
  Scale *self = g_object_get_qdata (G_OBJECT (window), scale_quark ());
  if (!gtk_widget_get_realized (GTK_WIDGET (window)))
    return;

  g_autofree char *size = describe_size (window);
  g_autofree char *wanted =
      g_strdup_printf (".%s .scaled, .%s.scaled { font-size: %s; }", self->window_class, self->window_class, size);
  if (g_strcmp0 (wanted, self->rule) == 0)
    return;
  gtk_css_provider_load_from_data (self->provider, wanted, -1);
  g_free (self->rule);
  self->rule = g_steal_pointer (&wanted);
  forget_sizes (GTK_WIDGET (window));
}

static void
scale_free (gpointer data)
{
  Scale *self = data;

  gtk_style_context_remove_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (self->provider));
  g_object_unref (self->provider);
  g_free (self->window_class);
  g_free (self->rule);
  g_free (self);
}

void
widget_scale_follow (GtkWindow *window)
{
  static guint n_windows;
  Scale *self = g_new (Scale, 1);

  *self = (Scale){ gtk_css_provider_new (), g_strdup_printf ("window-%u", ++n_windows) };
  g_object_set_qdata_full (G_OBJECT (window), scale_quark (), self, scale_free);
  gtk_widget_add_css_class (GTK_WIDGET (window), self->window_class);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (self->provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  follow (gtk_native_get_surface (GTK_NATIVE (window)), "notify::width", rescale, window);
  follow (gtk_native_get_surface (GTK_NATIVE (window)), "notify::height", rescale, window);
  follow (window, "notify::css-classes", rescale, window);
  rescale (window);
}

void
widget_scale_share (GtkWindow *window, GtkWindow *dialog)
{
  const Scale *self = g_object_get_qdata (G_OBJECT (window), scale_quark ());

  if (self != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (dialog), self->window_class);
}
