// mvn dependency:copy-dependencies; JDBC_URL=jdbc:postgresql://... java -cp 'target/dependency/*' Order.java
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

public class Order {
  public static void main(String[] args) throws SQLException {
    var customer = "acme";
    var id = "ord_java";
    var totalCents = 4200;

    try (var connection = DriverManager.getConnection(System.getenv("JDBC_URL"));
        var order = connection.prepareStatement("INSERT INTO orders (id, customer, total_cents) VALUES (?, ?, ?)");
        var event = connection.prepareStatement("""
            INSERT INTO webhook_outbox (event_id, tenant_id, event_type, subject, payload)
            VALUES (?, ?, 'order.created', ?, jsonb_build_object('id', ?, 'total_cents', ?))""")) {
      // The order and its webhook commit together, or neither does.
      connection.setAutoCommit(false);

      order.setString(1, id);
      order.setString(2, customer);
      order.setInt(3, totalCents);
      order.executeUpdate();

      event.setString(1, UUID.randomUUID().toString());
      event.setString(2, customer);
      event.setString(3, id);
      event.setString(4, id);
      event.setInt(5, totalCents);
      event.executeUpdate();

      connection.commit();
    }
  }
}
