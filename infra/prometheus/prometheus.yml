global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [rules.yml]

scrape_configs:
  - job_name: surehook
    # Docker's DNS gives one address for each copy of a service.
    dns_sd_configs:
      - names: [control, ingest, relay, delivery, scheduler, history, recovery]
        type: A
        port: 8080
        refresh_interval: 10s
    relabel_configs:
      - source_labels: [__meta_dns_name]
        target_label: process
