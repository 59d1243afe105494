// Without a validator, the page calls nothing but this server.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#api", validatorUrl: null });
