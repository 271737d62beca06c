apiVersion: v2
name: surehook
description: Self-hosted webhook delivery on Postgres and Kafka
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: '>=1.26.0-0'
