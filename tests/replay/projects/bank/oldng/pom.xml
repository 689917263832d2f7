<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bank</groupId>
    <artifactId>bank</artifactId>
    <version>1</version>
  </parent>
  <artifactId>oldng</artifactId>
  <properties>
    <!-- The last releases with a TestNG provider of their own are 3.5. -->
    <surefire.version>3.5.5</surefire.version>
  </properties>
  <dependencies>
    <dependency>
      <groupId>bank</groupId>
      <artifactId>core</artifactId>
      <version>1</version>
    </dependency>
    <dependency>
      <groupId>org.testng</groupId>
      <artifactId>testng</artifactId>
      <version>7.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
