#include "core/errors.h"

GQuark
chalknet_error_quark (void)
{
  return g_quark_from_static_string ("chalknet-error");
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
