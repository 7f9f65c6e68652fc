<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.rollforward</groupId>
    <artifactId>rollforward</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>rollforward-benchmark-spark</artifactId>
  <description>Times the MaxCompute SQL on Spark against hand-written SQL. It is not shipped</description>

  <dependencyManagement>
    <dependencies>
      <!-- Spark refuses to start on any other Jackson. -->
      <dependency>
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.15.2</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.10</version>
      <exclusions>
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.delta</groupId>
      <artifactId>delta-spark_2.12</artifactId>
      <version>3.3.2</version>
    </dependency>
    <dependency>
      <groupId>dev.rollforward</groupId>
      <artifactId>rollforward-benchmark-embedded</artifactId>
      <version>${project.version}</version>
      <!-- Their libraries clash with Spark's. -->
      <exclusions>
        <exclusion>
          <groupId>dev.rollforward</groupId>
          <artifactId>rollforward-ingest</artifactId>
        </exclusion>
        <exclusion>
          <groupId>com.aliyun.odps</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
