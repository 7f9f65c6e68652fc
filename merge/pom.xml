<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rollforward</groupId>
    <artifactId>rollforward</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>rollforward-merge</artifactId>
  <description>Builds and checks a day's snapshot, and reads it back</description>

  <dependencies>
    <dependency>
      <groupId>dev.rollforward</groupId>
      <artifactId>rollforward-warehouse</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The launcher must not download Spark. -->
    <profile>
      <id>stand-ins</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.rollforward</groupId>
          <artifactId>rollforward-stand-in-maxcompute</artifactId>
          <version>${project.version}</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
