<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>frond</groupId>
    <artifactId>frond-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>frond-benchmarks</artifactId>
  <description>Speed and memory, as ratios to a peer in the same run.</description>

  <dependencies>
    <dependency>
      <groupId>frond</groupId>
      <artifactId>frond-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
