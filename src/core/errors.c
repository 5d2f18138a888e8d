#include "core/errors.h"

typedef struct
{
  GPtrArray *parameters, *remedies;
} ChalknetErrorPrivate;

static void
chalknet_error_private_init (ChalknetErrorPrivate *self)
{
  *self = (ChalknetErrorPrivate){ g_ptr_array_new (), g_ptr_array_new_with_free_func (SHARED_UNREF) };
}

static void
chalknet_error_private_copy (const ChalknetErrorPrivate *self, ChalknetErrorPrivate *copy)
{
  g_ptr_array_extend (copy->parameters, self->parameters, NULL, NULL);
  for (guint i = 0; i < self->remedies->len; i++)
    g_ptr_array_add (copy->remedies, shared_acquire (self->remedies->pdata[i]));
}

static void
chalknet_error_private_clear (ChalknetErrorPrivate *self)
{
  g_ptr_array_unref (self->parameters);
  g_ptr_array_unref (self->remedies);
}

G_DEFINE_EXTENDED_ERROR (ChalknetError, chalknet_error)

/* Before any thread starts, as ThreadSanitizer cannot see how GLib guards the first call. */
__attribute__ ((constructor)) static void
register_domain (void)
{
  chalknet_error_quark ();
}

gboolean
fail (GError **error, ChalknetError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (CHALKNET_ERROR, code, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
is_ours (const GError *error)
{
  return error != NULL && error->domain == CHALKNET_ERROR;
}

gboolean
error_point_at (GError **error, const char *parameter)
{
  if (error != NULL && is_ours (*error))
    g_ptr_array_add (chalknet_error_get_private (*error)->parameters, (char *) g_intern_string (parameter));
  return FALSE;
}

gboolean
error_offer (GError **error, Remedy *remedy)
{
  if (error != NULL && is_ours (*error))
    g_ptr_array_add (chalknet_error_get_private (*error)->remedies, g_steal_pointer (&remedy));
  shared_unref (remedy);
  return FALSE;
}

static gpointer
item_at (const GPtrArray *items, size_t index)
{
  return index < items->len ? items->pdata[index] : NULL;
}

const char *
error_parameter (const GError *error, size_t index)
{
  return is_ours (error) ? item_at (chalknet_error_get_private (error)->parameters, index) : NULL;
}

Remedy *
error_remedy (const GError *error, size_t index)
{
  return is_ours (error) ? item_at (chalknet_error_get_private (error)->remedies, index) : NULL;
}

char *
error_with_options (const GError *error)
{
  const char *full_stop = g_str_has_suffix (error->message, ".") ? "." : "";
  GString *text = g_string_new_len (error->message, (gssize) (strlen (error->message) - strlen (full_stop)));

  for (size_t i = 0; error_parameter (error, i) != NULL; i++)
    g_string_append_printf (text, "%s--%s%s", i == 0 ? " (" : ", ", error_parameter (error, i),
                            error_parameter (error, i + 1) == NULL ? ")" : "");
  g_string_append (text, full_stop);
  for (size_t i = 0; error_remedy (error, i) != NULL; i++)
    remedy_append_with_options (error_remedy (error, i), text);
  return g_string_free (text, FALSE);
}
