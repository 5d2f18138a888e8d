#include "app/shell/application.h"

#include "app/data/data-menu.h"
#include "app/stage/frame.h"
#include "core/sheet-writer.h"
#include "ui-resources.h"

static void
start_up (GApplication *application)
{
  GDBusConnection *bus = g_application_get_dbus_connection (application);

  /* The first process is the one that scripts reach by name. */
  if (bus != NULL)
    g_bus_own_name_on_connection (bus, APPLICATION_ID, G_BUS_NAME_OWNER_FLAGS_NONE, NULL, NULL, NULL, NULL);
  gtk_window_set_default_icon_name (APPLICATION_ID);
  /* Text whose baseline falls between pixels loses its lowest row, and x₂ then reads as x₇. */
  g_object_set (gtk_settings_get_default (), "gtk-hint-font-metrics", TRUE, NULL);
  data_menu_fill ();
}

AdwApplication *
application_new (void)
{
  AdwApplication *application = adw_application_new (APPLICATION_ID, G_APPLICATION_NON_UNIQUE);

  ui_register_resource ();
  sheet_writer_mark_csv_files ();
  g_set_application_name ("Chalknet");
  g_signal_connect_after (application, "startup", G_CALLBACK (start_up), NULL);
  g_signal_connect (application, "shutdown", frame_stop_painting, NULL);
  return application;
}
