package dev.rowkeep.app.startup;

import dev.rowkeep.app.api.AdviceApi;
import dev.rowkeep.app.api.AlertsApi;
import dev.rowkeep.app.api.ConfigApi;
import dev.rowkeep.app.api.ConnectionsApi;
import dev.rowkeep.app.api.DetachedApi;
import dev.rowkeep.app.api.HistoryApi;
import dev.rowkeep.app.api.MetricsApi;
import dev.rowkeep.app.api.PreviewsApi;
import dev.rowkeep.app.api.RendersApi;
import dev.rowkeep.app.api.RunsApi;
import dev.rowkeep.app.api.SchedulesApi;
import dev.rowkeep.app.api.ServerApi;
import dev.rowkeep.app.api.SqlApi;
import dev.rowkeep.app.api.TablesApi;
import dev.rowkeep.app.api.TemplatesApi;
import dev.rowkeep.app.api.UpkeepApi;
import dev.rowkeep.app.api.UploadsApi;
import dev.rowkeep.app.api.UsersApi;
import dev.rowkeep.app.publish.PublicRoutes;
import dev.rowkeep.app.publish.ViewPages;
import dev.rowkeep.app.publish.ViewsApi;
import dev.rowkeep.app.server.RouteGroup;
import dev.rowkeep.app.server.Site;
import dev.rowkeep.app.web.Finder;
import dev.rowkeep.app.web.SharedRoutes;
import dev.rowkeep.app.web.SyncPages;
import dev.rowkeep.app.web.account.SettingsPages;
import dev.rowkeep.app.web.account.SignInPages;
import dev.rowkeep.app.web.automation.AlertPages;
import dev.rowkeep.app.web.automation.AutomationPages;
import dev.rowkeep.app.web.automation.ConfigPages;
import dev.rowkeep.app.web.combine.CombinePages;
import dev.rowkeep.app.web.connection.AdvicePages;
import dev.rowkeep.app.web.connection.ConnectionPages;
import dev.rowkeep.app.web.connection.ConnectorPages;
import dev.rowkeep.app.web.connection.NewConnectionPages;
import dev.rowkeep.app.web.connection.PickerPages;
import dev.rowkeep.app.web.history.HistoryActions;
import dev.rowkeep.app.web.history.HistoryPages;
import dev.rowkeep.app.web.table.ColumnPages;
import dev.rowkeep.app.web.table.DetachedPages;
import dev.rowkeep.app.web.table.FilterPages;
import dev.rowkeep.app.web.table.MissingColumnPages;
import dev.rowkeep.app.web.table.TablePages;
import dev.rowkeep.app.web.table.TableSettingsPages;
import dev.rowkeep.app.web.template.RenderPages;
import dev.rowkeep.app.web.template.TemplatePages;
import dev.rowkeep.engine.Engine;
import java.util.ArrayList;
import java.util.List;

/** Every feature's routes. A feature adds one line here. */
public final class RouteGroups {
  private RouteGroups() {}

  public static List<RouteGroup> all(Engine engine, Site site) {
    List<RouteGroup> groups = new ArrayList<>();
    groups.add(new ServerApi(engine));
    groups.add(new MetricsApi(engine));
    groups.add(new UsersApi(engine));
    groups.add(new ConnectionsApi(engine, site));
    groups.add(new UploadsApi(engine, site));
    groups.add(new RunsApi(engine));
    groups.add(new TablesApi(engine));
    groups.add(new DetachedApi(engine));
    groups.add(new HistoryApi(engine));
    groups.add(new UpkeepApi(engine, site));
    groups.add(new AdviceApi(engine, site.caller()));
    groups.add(new SqlApi(engine));
    groups.add(new SignInPages(engine));
    groups.add(new SettingsPages(engine, site));
    groups.add(new ViewsApi(engine, site));
    groups.add(new ViewPages(engine, site));
    groups.add(new PublicRoutes(engine, site));

    groups.add(new SchedulesApi(engine, site));
    groups.add(new AlertsApi(engine, site));
    groups.add(new ConfigApi(engine, site));
    groups.add(new AutomationPages(engine, site));
    groups.add(new AlertPages(engine, site));
    groups.add(new ConfigPages(engine, site));
    groups.add(new PreviewsApi(engine, site));
    groups.add(new SharedRoutes());
    groups.add(new Finder(engine));
    groups.add(new ConnectionPages(engine, site.caller()));
    groups.add(new NewConnectionPages(engine, site.caller()));
    groups.add(new PickerPages(engine, site.caller()));
    groups.add(new AdvicePages(engine, site.caller()));
    groups.add(new ConnectorPages(engine, site.caller()));
    groups.add(new SyncPages(engine, site.caller()));
    groups.add(new ColumnPages(engine));
    groups.add(new MissingColumnPages(engine));
    groups.add(new DetachedPages(engine));
    groups.add(new TableSettingsPages(engine, site.caller()));
    groups.add(new TablePages(engine));
    groups.add(new FilterPages(engine));
    groups.add(new CombinePages(engine, site.caller()));
    groups.add(new HistoryPages(engine));
    groups.add(new HistoryActions(engine, site.caller()));
    groups.add(new TemplatesApi(engine, site));
    groups.add(new RendersApi(engine, site));
    groups.add(new TemplatePages(engine, site.caller()));
    groups.add(new RenderPages(engine, site));
    return groups;
  }
}
