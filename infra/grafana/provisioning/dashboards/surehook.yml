apiVersion: 1

providers:
  - name: surehook
    folder: Surehook
    type: file
    options:
      path: /etc/grafana/dashboards
