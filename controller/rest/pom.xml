<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-controller</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-controller-rest</artifactId>
  <description>The REST API and the guarded HTTP server under it.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-controller-app</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
  </dependencies>
</project>
