<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>svix-journey</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>com.svix</groupId>
      <artifactId>svix</artifactId>
      <version>1.99.1</version>
    </dependency>
  </dependencies>
</project>
